import { SearchX } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import { Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { urlWith } from '../ui/url-state.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import { counted, fileNameOf, shortFolderOf } from '../ui/words.ts';
import './files.css';
import { countedAs, SEVERITIES } from './problems.tsx';

const FILTER_FROM = 10;
const BY_NAME = new Intl.Collator('en', { numeric: true });

interface FileListProps {
  readonly files: readonly { readonly path: string; readonly edited?: boolean }[];
  readonly current: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Each file links to this view with `?file=` set. */
export function FileList({ files, current, diagnostics }: FileListProps): ReactNode {
  const [filter, setFilter] = useState('');
  const shown = useMemo(
    () => files.filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase().replaceAll('\\', '/'))),
    [files, filter],
  );
  return (
    <Panel title={counted(files.length, 'file')}>
      {files.length >= FILTER_FROM && (
        <div className="field file-filter">
          <input
            type="search"
            aria-label="Filter files"
            placeholder="Filter files"
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
        </div>
      )}
      {shown.length === 0 && <Empty icon={SearchX} title="No file matches" />}
      <div className="file-list">
        <VirtualList label="Files" items={shown} rowHeight={48} keyOf={({ path }) => path}>
          {({ path, edited }) => (
            <Link
              className="pick"
              href={urlWith({ file: path, line: null })}
              title={path}
              aria-current={path === current}
            >
              <span className="grow two-lines">
                <span className="clip">{fileNameOf(path)}</span>
                <span className="clip muted small">{shortFolderOf(path)}</span>
              </span>
              {edited && <Badge>Edited</Badge>}
              <WorstOf diagnostics={diagnostics.filter((diagnostic) => diagnostic.path === path)} />
            </Link>
          )}
        </VirtualList>
      </div>
    </Panel>
  );
}

function WorstOf({ diagnostics }: { diagnostics: readonly Diagnostic[] }): ReactNode {
  const worst = SEVERITIES.find((severity) => diagnostics.some((diagnostic) => diagnostic.severity === severity));
  const count = diagnostics.filter(({ severity }) => severity === worst).length;
  return worst && <Badge tone={worst}>{countedAs(worst, count)}</Badge>;
}

/** Files with problems come first, the worst at the top, and then JSON, other text, and the rest. */
export function byAttention<File extends { path: string }>(
  files: readonly File[],
  diagnostics: readonly Diagnostic[],
  isText: (file: File) => boolean,
): File[] {
  const ranks = new Map<string, number>();
  for (const { path, severity } of diagnostics) {
    ranks.set(path, Math.min(ranks.get(path) ?? Infinity, SEVERITIES.indexOf(severity)));
  }
  const rankOf = (file: File): number =>
    ranks.get(file.path) ?? SEVERITIES.length + (!isText(file) ? 2 : /\.json$/i.test(file.path) ? 0 : 1);
  return files.toSorted((a, b) => rankOf(a) - rankOf(b) || BY_NAME.compare(a.path, b.path));
}
