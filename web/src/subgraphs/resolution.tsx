import type { ReactNode } from 'react';
import type {
  RaceAnswer,
  SubgraphEntry,
  SubgraphOutcome,
  SubgraphResolution,
} from '../../../src/formats/subgraphs/schemas.ts';
import { FirstRows } from '../ui/first-rows.tsx';
import { Panel } from '../ui/layout.tsx';
import { Badge, Notice, NoticeList, type Tone } from '../ui/tone.tsx';
import { counted } from '../ui/words.ts';

const OUTCOMES: Record<SubgraphOutcome, readonly [Tone, string]> = {
  chosen: ['good', 'Wins'],
  alike: ['good', 'The same animations'],
  tied: ['warning', 'Tied'],
  outranked: ['info', 'Outranked'],
  unmatched: ['plain', 'Does not match'],
};

/** A form's EditorID, where the answer has one. */
export function namer({ names }: Pick<RaceAnswer, 'names'>): (id: string) => string {
  const known = new Map(names.map(({ id, editorId }) => [id, editorId]));
  return (id) => known.get(id) ?? id;
}

export function Resolution({
  resolution,
  actions,
}: {
  resolution: SubgraphResolution;
  actions?: ReactNode;
}): ReactNode {
  const { status, chosen, tied, animationSearch, graphSearch, assumptions } = resolution;
  const nameOf = namer(resolution);
  const order = Object.keys(OUTCOMES);
  const candidates = resolution.candidates.toSorted((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome));
  return (
    <>
      <Panel title="Result" actions={actions}>
        <div className="stack padded">
          <div className="row" role="status">
            <span className="figure">
              {chosen
                ? titleOf(chosen)
                : status === 'none'
                  ? 'No entry matches'
                  : `${counted(tied.length, 'entry', 'entries')} tie`}
            </span>
            {status !== 'none' && (
              <Badge tone={chosen ? 'good' : 'warning'}>{chosen ? 'Wins' : 'The game may pick any'}</Badge>
            )}
          </div>
          {animationSearch && (
            <Notice tone={resolution.animationFile ? 'good' : 'warning'} title={animationSearch.message}>
              <ol className="bullets">
                {animationSearch.tried.map(({ path, found }, index) => (
                  <li key={index}>
                    <code>{path}</code>{' '}
                    <span className="muted">
                      {found ? `is in ${found.archive ?? found.mod ?? 'your files'}` : 'is not there'}
                    </span>
                  </li>
                ))}
              </ol>
            </Notice>
          )}
          {graphSearch && (
            <Notice tone={graphSearch.unsupplied.length > 0 ? 'warning' : 'good'} title={graphSearch.message}>
              <details>
                <summary>Where each comes from</summary>
                <ul className="bullets">
                  {graphSearch.animations.map(({ name, found }) => (
                    <li key={name}>
                      <code>{name}</code>{' '}
                      <span className="muted">
                        {found
                          ? `is ${found.path}${found.archive ? `, in ${found.archive}` : ''}`
                          : 'is in none of the paths'}
                      </span>
                    </li>
                  ))}
                </ul>
              </details>
            </Notice>
          )}
          <NoticeList tone="info" title="This assumes" items={assumptions} />
        </div>
      </Panel>
      {candidates.length > 0 && (
        <Panel title="How each entry fared">
          <ul className="divided">
            <FirstRows items={candidates}>
              {(entry) => (
                <li key={`${entry.race} ${entry.number}`} className="stack tight">
                  <div className="row">
                    <Badge tone={OUTCOMES[entry.outcome][0]}>{OUTCOMES[entry.outcome][1]}</Badge>
                    <strong>{titleOf(entry)}</strong>
                    <span className="muted small end">{nameOf(entry.race)}</span>
                  </div>
                  <p>{entry.reason}</p>
                  <EntryFacts entry={entry} nameOf={nameOf} />
                </li>
              )}
            </FirstRows>
          </ul>
        </Panel>
      )}
    </>
  );
}

export function EntryFacts({ entry, nameOf }: { entry: SubgraphEntry; nameOf: (id: string) => string }): ReactNode {
  return (
    <dl className="facts small">
      <Listed label="Actor has" items={entry.actorKeywords.map(nameOf)} />
      <Listed label="Target has" items={entry.targetKeywords.map(nameOf)} />
      <Listed label="Behaviour" items={[entry.behavior]} />
      <Listed label="Folders" items={entry.paths} />
    </dl>
  );
}

function titleOf({ plugin, number }: SubgraphEntry): string {
  return `${plugin ?? 'Draft'}, entry ${number}`;
}

function Listed({ label, items }: { label: string; items: readonly string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd className="mono">{items.join(', ')}</dd>
    </>
  );
}
