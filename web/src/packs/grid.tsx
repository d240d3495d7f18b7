import { useVirtualizer } from '@tanstack/react-virtual';
import { CircleCheck, X } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { ConflictSummary } from '../../../src/analysis/schemas.ts';
import type { Severity } from '../../../src/core/diagnostics/schemas.ts';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { setUrlQuery } from '../ui/url-state.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import { counted, grouped } from '../ui/words.ts';
import { Filters } from './filters.tsx';
import type { OpenPack } from './open-pack.ts';
import { lacksMod, Unavailable } from './unavailable.tsx';
import { useModOrder } from './use-mod-order.ts';

const CELL = 34;
const NAMES_WIDTH = 170;
const NAMES_HEIGHT = 140;

type Pair = ConflictSummary['byPair'][number];

export function Grid({ pack }: { pack: OpenPack }): ReactNode {
  const { kind } = pack.filter;
  const summary = useApi(api.conflictSummary, { ...pack.ref, ...pack.filter });
  if (lacksMod(summary.error)) return <Unavailable pack={pack} error={summary.error} />;
  return (
    <>
      <div className="row fields">
        <Filters pack={pack} />
        {kind && (
          <Button icon={X} onClick={() => setUrlQuery({ kind: null })}>
            {summary.data?.byKind.find((count) => count.kind === kind)?.title ?? kind}
          </Button>
        )}
      </div>
      <Loaded query={summary} label="Analysing the pack…">
        {(counts) => <Pairs pack={pack} summary={counts} />}
      </Loaded>
    </>
  );
}

function Pairs({ pack, summary: { byPair, pairs } }: { pack: OpenPack; summary: ConflictSummary }): ReactNode {
  const revision = useModOrder(pack);
  if (byPair.length === 0) {
    const filtered = Object.values(pack.filter).some((value) => value !== undefined);
    return <Empty icon={CircleCheck} title={filtered ? 'No conflict fits these filters' : 'No two mods conflict'} />;
  }
  // A grid would show every pair without this mod as free of conflicts.
  if (pack.filter.mod) return <WorstPairs pack={pack} pairs={byPair} />;
  const cut = pairs > byPair.length;
  const partial = cut || byPair.some(({ exact }) => !exact);
  return (
    <>
      {partial && (
        <Notice tone="info">
          {cut
            ? `These are the worst ${grouped(byPair.length)} of ${grouped(pairs)} pairs`
            : 'There were too many conflicts to count them all'}
          , so a hatched cell, or a mod that is not shown, may have conflicts too. Choose a mod to see all of its pairs.
        </Notice>
      )}
      <div className="with-sidebar main-first">
        <WorstPairs pack={pack} pairs={byPair} />
        <Loaded query={revision}>
          {({ mods }) => <Matrix pack={pack} pairs={byPair} order={mods} partial={partial} />}
        </Loaded>
      </div>
    </>
  );
}

function toneOf({ errors, warnings }: Pair): Severity {
  return errors > 0 ? 'error' : warnings > 0 ? 'warning' : 'info';
}

function nameOf({ mod, otherMod }: Pair): string {
  return mod === otherMod ? `Within ${mod}` : `${mod} × ${otherMod}`;
}

function WorstPairs({ pack, pairs }: { pack: OpenPack; pairs: readonly Pair[] }): ReactNode {
  return (
    <Panel title="Worst first">
      <VirtualList label="Pairs of mods" items={pairs} rowHeight={38} keyOf={nameOf}>
        {(pair) => (
          <Link className="pick" href={pack.url('', { mod: pair.mod, otherMod: pair.otherMod })} title={nameOf(pair)}>
            <span className="clip grow">{nameOf(pair)}</span>
            <Badge tone={toneOf(pair)}>
              {grouped(pair.total)}
              {!pair.exact && '+'}
            </Badge>
          </Link>
        )}
      </VirtualList>
    </Panel>
  );
}

interface MatrixProps {
  readonly pack: OpenPack;
  readonly pairs: readonly Pair[];
  readonly order: readonly { mod: string }[];
  /** A pair that is not listed may have conflicts too. */
  readonly partial: boolean;
}

/** Only mods that take part in a conflict, in the pack's order. Only the cells in view are rendered. */
function Matrix({ pack, pairs, order, partial }: MatrixProps): ReactNode {
  const { mods, cells } = useMemo(() => {
    const involved = new Set(pairs.flatMap(({ mod, otherMod }) => [mod, otherMod]));
    const both = pairs.flatMap((pair) =>
      [`${pair.mod} ${pair.otherMod}`, `${pair.otherMod} ${pair.mod}`].map((key) => [key, pair] as const),
    );
    return { mods: order.map(({ mod }) => mod).filter((mod) => involved.has(mod)), cells: new Map(both) };
  }, [pairs, order]);
  const scroller = useRef<HTMLDivElement>(null);
  const axis = { count: mods.length, getScrollElement: () => scroller.current, estimateSize: () => CELL, overscan: 3 };
  const rows = useVirtualizer(axis).getVirtualIndexes();
  const columns = useVirtualizer({ ...axis, horizontal: true }).getVirtualIndexes();
  const size = mods.length * CELL;
  const legend = (
    <>
      <Badge tone="error">Errors</Badge>
      <Badge tone="warning">Warnings</Badge>
      <Badge tone="info">Notes</Badge>
    </>
  );
  return (
    <Panel title={`${counted(mods.length, 'mod')} with conflicts`} actions={legend}>
      <div ref={scroller} className="matrix-scroller" tabIndex={0} role="group" aria-label="Mod against mod">
        <div
          className="matrix"
          style={{
            gridTemplate: `${NAMES_HEIGHT}px ${size}px / ${NAMES_WIDTH}px ${size}px`,
            ...{ '--cell': `${CELL}px` },
          }}
        >
          <div className="corner" />
          <div className="column-names" aria-hidden>
            {columns.map((column) => (
              <span key={column} className="clip" title={mods[column]} style={{ left: column * CELL }}>
                {mods[column]}
              </span>
            ))}
          </div>
          <div className="row-names">
            {rows.map((row) => (
              <Link
                key={row}
                className="clip"
                href={pack.url('', { mod: mods[row] })}
                title={mods[row]}
                style={{ top: row * CELL }}
              >
                {mods[row]}
              </Link>
            ))}
          </div>
          <div className="cells" data-partial={partial}>
            {rows.flatMap((row) =>
              columns.map((column) => {
                const pair = cells.get(`${mods[row]} ${mods[column]}`);
                const label = pair && `${nameOf(pair)}: ${counted(pair.total, 'conflict')}`;
                return (
                  pair && (
                    <Link
                      key={`${row} ${column}`}
                      href={pack.url('', { mod: pair.mod, otherMod: pair.otherMod })}
                      data-tone={toneOf(pair)}
                      title={label}
                      aria-label={label}
                      style={{ top: row * CELL, left: column * CELL }}
                    >
                      {pair.total > 99 ? '99+' : pair.total}
                    </Link>
                  )
                );
              }),
            )}
          </div>
        </div>
      </div>
    </Panel>
  );
}
