import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Ran } from '../../../src/formats/papyrus/run/schemas.ts';
import { grouped } from '../ui/words.ts';

type Rows = NonNullable<Ran['jdb']>;

interface TreeProps {
  readonly rows: Rows;
  /** The positions of each row's values. */
  readonly below: ReadonlyMap<number | null, readonly number[]>;
}

export function JdbTree({ rows }: { rows: Rows }): ReactNode {
  const below = useMemo(() => {
    const positions = new Map<number | null, number[]>();
    rows.forEach(
      ({ parent }, position) => void (positions.get(parent)?.push(position) ?? positions.set(parent, [position])),
    );
    return positions;
  }, [rows]);
  return (
    <div className="tree scrolls">
      <ul>
        {below.get(null)?.map((position) => (
          <Row key={position} {...{ rows, below, position }} />
        ))}
      </ul>
    </div>
  );
}

function Row({ position, ...tree }: TreeProps & { position: number }): ReactNode {
  const { parent, key, type, value, count, object, sameAs } = tree.rows[position]!;
  const [open, setOpen] = useState(parent === null);
  const values = tree.below.get(sameAs ?? position) ?? [];
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <li>
      <button
        type="button"
        className="pick"
        aria-expanded={count === undefined ? undefined : open}
        onClick={() => setOpen(!open)}
      >
        <Chevron visibility={count === undefined ? 'hidden' : undefined} />
        <code className="clip key">{key}</code>
        {count === undefined ? (
          <code className="clip grow" data-type={type}>
            {value == null ? 'None' : JSON.stringify(value)}
          </code>
        ) : (
          <span className="muted small grow">
            {type} of {grouped(count)}
            {object !== undefined && `, object ${object}`}
          </span>
        )}
      </button>
      {count !== undefined && open && (
        <ul>
          {count === 0 && <li className="pick muted">Empty</li>}
          {values.map((inner) => (
            <Row key={tree.rows[inner]!.key} {...tree} position={inner} />
          ))}
          {count > values.length && <li className="pick muted">{grouped(count - values.length)} not shown</li>}
        </ul>
      )}
    </li>
  );
}
