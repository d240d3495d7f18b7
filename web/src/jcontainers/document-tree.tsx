import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Children } from '../../../src/formats/jcontainers/schemas.ts';
import { api } from '../api/api.ts';
import { usePages } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { Loaded, More } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { grouped } from '../ui/words.ts';

const CONTAINERS = { array: 'JArray', map: 'JMap', 'form-map': 'JFormMap', 'int-map': 'JIntMap' } as const;

interface TreeProps {
  readonly source: Source;
  readonly document: string;
  readonly selected: string | undefined;
  readonly onSelect: (path: string) => void;
}

/** Where a container is: the last path that reaches on the way to it, and the keys from there on. */
interface Address {
  readonly path: string;
  readonly keys: string[];
}

/** A container is fetched when it is opened, so the size of the document does not matter. */
export function DocumentTree(props: TreeProps): ReactNode {
  return (
    <div className="tree scrolls" onKeyDown={moveFocus}>
      <Branch {...props} address={{ path: '', keys: [] }} />
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll('button')];
  rows[rows.indexOf(event.target as HTMLButtonElement) + (event.key === 'ArrowUp' ? -1 : 1)]?.focus();
}

function Branch({ address, ...tree }: TreeProps & { address: Address }): ReactNode {
  const pages = usePages(api.documentChildren, {
    source: tree.source,
    document: tree.document,
    ...address,
    limit: 100,
  });
  return (
    <Loaded query={pages}>
      {({ items }) => (
        <ul>
          {items.length === 0 && <li className="pick muted">Empty</li>}
          {items.map((child, index) => (
            <Leaf key={index} {...tree} child={child} parent={address} />
          ))}
          {pages.hasNextPage && (
            <li>
              <More pages={pages} />
            </li>
          )}
        </ul>
      )}
    </Loaded>
  );
}

function Leaf({
  child,
  parent,
  ...tree
}: TreeProps & { child: Children['items'][number]; parent: Address }): ReactNode {
  const { key, path, container, count = 0, type, value, truncated } = child;
  const { selected = '' } = tree;
  const [open, setOpen] = useState(
    path !== null && selected.startsWith(path) && /^[.[]/.test(selected.slice(path.length)),
  );
  const Chevron = open ? ChevronDown : ChevronRight;
  const choose = (): void => {
    if (path !== null) tree.onSelect(path);
    setOpen(!open);
  };
  return (
    <li>
      <button
        type="button"
        className="pick"
        aria-current={path === selected}
        aria-expanded={container ? open : undefined}
        onClick={choose}
        onKeyDown={(event) => /^Arrow(Left|Right)$/.test(event.key) && setOpen(event.key === 'ArrowRight')}
      >
        <Chevron visibility={container ? undefined : 'hidden'} />
        <code className="clip key">{key}</code>
        {container ? (
          <span className="muted small grow">
            {CONTAINERS[container]} of {grouped(count)}
          </span>
        ) : (
          <code className="clip grow" data-type={type}>
            {value == null ? 'None' : JSON.stringify(value)}
            {truncated && '…'}
          </code>
        )}
        {path === null && <Badge tone="warning">No path reaches it</Badge>}
      </button>
      {container && open && (
        <Branch {...tree} address={path === null ? { ...parent, keys: [...parent.keys, key] } : { path, keys: [] }} />
      )}
    </li>
  );
}
