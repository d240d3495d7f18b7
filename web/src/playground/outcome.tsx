import type { ReactNode } from 'react';
import type { MissingFact, PluginFact } from '../../../src/core/snapshot/schemas.ts';
import type { Write } from '../../../src/formats/daf/variables/schemas.ts';
import { NoticeList } from '../ui/tone.tsx';
import { OWNERS } from './facts.ts';

export const GRAPH_TYPES = ['Boolean', 'Integer', 'Float'] as const;

export const STATUSES = {
  ok: ['good', 'Plays'],
  skipped: ['error', 'Skipped by the game'],
  incomplete: ['warning', 'Needs more facts'],
} as const;

export function writtenValue({ type, value }: Write): string {
  return String(type === 0 ? value !== 0 : value);
}

export function Writes({ writes }: { writes: readonly Write[] }): ReactNode {
  if (writes.length === 0) return null;
  return (
    <div className="scrolls">
      <table aria-label="Graph variables that are set">
        <thead>
          <tr>
            <th>Sets</th>
            <th>To</th>
            <th>Type</th>
            <th>On</th>
          </tr>
        </thead>
        <tbody>
          {writes.map((write, index) => (
            <tr key={index}>
              <td className="mono">{write.name}</td>
              <td>
                <strong>{writtenValue(write)}</strong>
              </td>
              <td className="muted">{GRAPH_TYPES[write.type]}</td>
              <td className="muted">{OWNERS[write.on]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Grounds {
  readonly missing?: readonly MissingFact[];
  readonly assumptions: readonly string[];
  readonly fromPlugins?: readonly PluginFact[];
}

/** What an answer lacks, and what it rests on beside the snapshot. */
export function Grounds({ missing = [], assumptions, fromPlugins = [] }: Grounds): ReactNode {
  const notes = [...assumptions, ...fromPlugins.map(({ message }) => message)];
  return (
    <>
      <NoticeList tone="warning" title="Still needed" items={missing.map(({ message }) => message)} />
      {notes.length > 0 && (
        <details className="muted small">
          <summary>What this answer assumes ({notes.length})</summary>
          <ul className="bullets">
            {notes.map((note, index) => (
              <li key={index}>{note}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
