import { useMemo, useState, type ReactNode } from 'react';
import type { Candidate, ChainStep, Simulation } from '../../../src/formats/daf/simulation/schemas.ts';
import type { Place } from '../../../src/core/diagnostics/schemas.ts';
import { SourceText } from '../source/source-text.tsx';
import type { Source } from '../source/source.ts';
import { FirstRows } from '../ui/first-rows.tsx';
import { Dialog, Panel } from '../ui/layout.tsx';
import { Badge, Notice, type Tone } from '../ui/tone.tsx';
import { fileNameOf, grouped } from '../ui/words.ts';
import { Grounds, STATUSES, writtenValue } from './outcome.tsx';
import './playground.css';

const OUTCOMES: Record<Candidate['outcome'] | 'unloaded', readonly [Tone, string]> = {
  won: ['good', 'Plays'],
  tied: ['warning', 'Tied'],
  outranked: ['info', 'Outranked'],
  unknown: ['warning', 'Not known yet'],
  unloaded: ['error', 'Does not load'],
  filtered: ['plain', 'Does not match'],
};

interface Entrant {
  readonly mod: string | null;
  readonly path: string;
  readonly priority?: number;
  readonly outcome: keyof typeof OUTCOMES;
  readonly reason: string;
  readonly place: Place | undefined;
}

export function SimulationResult(props: { source: Source; simulation: Simulation; actions?: ReactNode }): ReactNode {
  const { source, simulation, actions } = props;
  const { status, winner, tie, event, steps, delayMs } = simulation;
  return (
    <>
      <Panel title={`On ${event.name}`} actions={actions}>
        <div className="stack padded">
          <div className="row" role="status">
            <span className="figure">
              {winner ? fileNameOf(winner.path) : status === 'none' ? 'Nothing plays' : 'It depends'}
            </span>
            {winner && (
              <>
                <Badge tone={tie ? 'warning' : 'good'}>{tie ? 'Probably plays' : 'Plays'}</Badge>
                <span className="muted">
                  {winner.mod && `from ${winner.mod}, `}at priority {winner.priority}
                </span>
              </>
            )}
          </div>
          {tie && (
            <Notice tone="warning">
              It ties with another preset. The game takes the one that it happens to load first.
            </Notice>
          )}
          {steps.length > 0 && <Timeline steps={steps} delayMs={event.delay === 'no-effect' ? 0 : (delayMs ?? 0)} />}
          <Grounds {...simulation} />
        </div>
      </Panel>
      <Entrants source={source} simulation={simulation} />
    </>
  );
}

function Timeline({ steps, delayMs }: { steps: readonly ChainStep[]; delayMs: number }): ReactNode {
  const end = steps.reduce(
    (last, { startMs, durationMs }) => Math.max(last, (startMs ?? 0) + (durationMs ?? 0)),
    delayMs,
  );
  const bar = (tone: Tone, start: number, length: number): ReactNode => (
    <div className="track">
      <span
        data-tone={tone}
        style={{ marginLeft: `${(start / (end || 1)) * 99}%`, width: `${(length / (end || 1)) * 99}%` }}
      />
    </div>
  );
  return (
    <ol className="timeline" aria-label="Timeline">
      {steps.map(({ animation, status, startMs, durationMs, failure, writes }, index) => (
        <li key={index}>
          <strong className="clip" title={animation}>
            {animation}
          </strong>
          {bar(STATUSES[status][0], startMs ?? end, durationMs ?? 0)}
          <span>
            {status === 'ok' ? (
              `${grouped(durationMs ?? 0)} ms`
            ) : (
              <Badge tone={STATUSES[status][0]}>{STATUSES[status][1]}</Badge>
            )}
          </span>
          <p className="muted small">
            {[
              startMs !== null && `At ${grouped(startMs)} ms`,
              failure?.message,
              ...writes.map((write) => `${write.name} = ${writtenValue(write)}`),
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </li>
      ))}
      {delayMs > 0 && (
        <li>
          <span className="muted">Action held back</span>
          {bar('plain', 0, delayMs)}
          <span>{grouped(delayMs)} ms</span>
        </li>
      )}
    </ol>
  );
}

function Entrants({ source, simulation }: { source: Source; simulation: Simulation }): ReactNode {
  const [opened, setOpened] = useState<Entrant>();
  const order = Object.keys(OUTCOMES);
  const entrants: Entrant[] = [
    ...simulation.candidates.map((candidate) => ({ ...candidate, place: candidate.cause?.place })),
    ...simulation.notLoaded.map((preset) => ({ ...preset, outcome: 'unloaded' as const })),
  ].sort((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome));
  if (entrants.length === 0) return null;
  return (
    <Panel title="How each preset fared">
      <ul className="divided">
        <FirstRows items={entrants}>
          {(entrant) => (
            <li key={entrant.path}>
              <div className="row">
                <Badge tone={OUTCOMES[entrant.outcome][0]}>{OUTCOMES[entrant.outcome][1]}</Badge>
                <button type="button" className="link" title={entrant.path} onClick={() => setOpened(entrant)}>
                  {fileNameOf(entrant.path)}
                </button>
                <span className="muted">{entrant.mod}</span>
                {entrant.priority !== undefined && <span className="muted small end">Priority {entrant.priority}</span>}
              </div>
              <p>{entrant.reason}</p>
            </li>
          )}
        </FirstRows>
      </ul>
      {opened && <EntrantFile source={source} entrant={opened} onClose={() => setOpened(undefined)} />}
    </Panel>
  );
}

function EntrantFile({
  source,
  entrant,
  onClose,
}: {
  source: Source;
  entrant: Entrant;
  onClose: () => void;
}): ReactNode {
  const { place, path, reason } = entrant;
  const marks = useMemo(
    () => (place ? [{ ...place, severity: 'warning' as const, message: reason, highlight: true }] : []),
    [place, reason],
  );
  return (
    <Dialog title={fileNameOf(place?.path ?? path)} onClose={onClose}>
      <p>{reason}</p>
      <div className="panel">
        <SourceText source={source} path={place?.path ?? path} marks={marks} reveal={place} />
      </div>
    </Dialog>
  );
}
