import type { ReactNode } from 'react';
import type { Conflict, ConflictChanges } from '../../../src/analysis/schemas.ts';
import { Panel } from '../ui/layout.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { counted, grouped } from '../ui/words.ts';
import { FindingRow } from './finding-row.tsx';

const LISTS = [
  ['appeared', 'appearedCount', 'New conflicts', 'warning'],
  ['vanished', 'vanishedCount', 'Conflicts that go away', 'good'],
  ['changed', 'changedCount', 'Conflicts that change', 'info'],
] as const;

interface ChangesProps {
  readonly changes: ConflictChanges & { readonly unavailableMods?: number };
  readonly urlOf?: (finding: Conflict, gone: boolean) => string | undefined;
}

export function Changes({ changes, urlOf }: ChangesProps): ReactNode {
  const lists = LISTS.filter(([, count]) => changes[count] > 0);
  return (
    <>
      {!!changes.unavailableMods && (
        <Notice tone="warning">
          This leaves out {counted(changes.unavailableMods, 'mod')} that {changes.unavailableMods > 1 ? 'are' : 'is'}{' '}
          private or taken down.
        </Notice>
      )}
      {!changes.exact && (
        <Notice tone="info">There were too many conflicts to compare them all, so more may differ.</Notice>
      )}
      {changes.exact && lists.length === 0 && <Notice tone="good">No conflict appears or goes away.</Notice>}
      {lists.map(([list, count, title, tone]) => (
        <Panel key={list} title={title} actions={<Badge tone={tone}>{grouped(changes[count])}</Badge>}>
          <ul>
            {changes[list].map((finding) => (
              <FindingRow key={finding.id} finding={finding} href={urlOf?.(finding, list === 'vanished')} />
            ))}
          </ul>
          {changes[count] > changes[list].length && (
            <p className="muted padded footnote">And {grouped(changes[count] - changes[list].length)} more.</p>
          )}
        </Panel>
      ))}
    </>
  );
}
