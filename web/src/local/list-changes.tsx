import { History, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import type { ListChange } from '../../../src/local/protocol.ts';
import { Problems } from '../files/problems.tsx';
import { Changes } from '../packs/changes.tsx';
import type { OpenPack } from '../packs/open-pack.ts';
import { modUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { createStore, useStore } from '../ui/store.ts';
import { Badge, Notice } from '../ui/tone.tsx';
import { counted, grouped } from '../ui/words.ts';

const NAMED = 3;
const TIME = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const PROBLEM_LISTS = [
  ['appeared', 'New problems in the mods’ own files', 'warning'],
  ['vanished', 'Problems that go away', 'good'],
] as const;

/** The revision of the last change that was put away. */
const dismissedStore = createStore(0);

export function LatestChange({ pack, change }: { pack: OpenPack; change: ListChange | undefined }): ReactNode {
  const dismissed = useStore(dismissedStore);
  if (!change || change.revision <= dismissed) return null;
  const { conflicts, problems } = change;
  const sentenceOf = (verb: string, list: 'appeared' | 'vanished'): string[] => {
    const count = conflicts[`${list}Count`] + problems[list].count;
    const labels = conflicts[list].map(({ label }) => label.charAt(0).toLowerCase() + label.slice(1));
    if (problems[list].count > 0) labels.push('problems in a mod’s own files');
    return count > 0 ? [`${counted(count, 'finding')} ${verb}: ${firstOf([...new Set(labels)])}.`] : [];
  };
  const [vanished, appeared] = [sentenceOf('vanished', 'vanished'), sentenceOf('appeared', 'appeared')];
  const said = [...vanished, ...appeared, ...(conflicts.exact ? [] : ['There were too many to compare them all.'])];
  return (
    <Notice tone={appeared.length > 0 ? 'warning' : vanished.length > 0 ? 'good' : 'info'}>
      <div className="row nowrap">
        <p className="grow">
          <strong>{titleOf(change)}.</strong> {said.join(' ') || 'No finding appeared or vanished.'}{' '}
          {said.length > 0 && <Link href={pack.url('/changes')}>See which</Link>}
        </p>
        <Button look="quiet" icon={X} label="Dismiss" onClick={() => dismissedStore.set(change.revision)} />
      </div>
    </Notice>
  );
}

export function ChangeList({ pack, changes }: { pack: OpenPack; changes: readonly ListChange[] }): ReactNode {
  if (changes.length === 0) {
    return (
      <Empty icon={History} title="Nothing has changed since the list was opened">
        Install, move or edit a mod, and this says which findings appear and vanish.
      </Empty>
    );
  }
  return changes.map((change, index) => (
    <section key={change.revision} className="stack">
      <h2>
        {TIME.format(new Date(change.at))} · {titleOf(change)}
      </h2>
      <Changes
        changes={change.conflicts}
        urlOf={({ id }, gone) => (gone || index > 0 ? undefined : pack.url(`/conflicts/${id}`))}
      />
      {PROBLEM_LISTS.map(([list, title, tone]) => {
        const { first, count } = change.problems[list];
        return (
          count > 0 && (
            <Panel key={list} title={title} actions={<Badge tone={tone}>{grouped(count)}</Badge>}>
              <Problems
                diagnostics={first}
                onOpen={({ mod, path, line }) => navigate(modUrl(mod!, '', { file: path, line }))}
              />
            </Panel>
          )
        );
      })}
    </section>
  ));
}

function titleOf({ mods }: ListChange): string {
  const parts = (['added', 'removed', 'changed'] as const).flatMap((how) =>
    mods[how].length > 0 ? `${firstOf(mods[how])} ${how}` : [],
  );
  return parts.join('; ') || 'The order of mods, or the list of plugins, changed';
}

function firstOf(names: readonly string[]): string {
  return names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ` and ${grouped(names.length - NAMED)} more` : '');
}
