import { useMutation } from '@tanstack/react-query';
import { ChevronRight, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { HealthEntry, HealthLine, HealthSection } from '../../../src/analysis/health.ts';
import type { Harm } from '../../../src/core/conflicts/kind.ts';
import type { Health } from '../../../src/local/protocol.ts';
import type { OpenPack } from '../packs/open-pack.ts';
import { modUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { Badge, NoticeList, ToneIcon, type Tone } from '../ui/tone.tsx';
import { counted, grouped } from '../ui/words.ts';
import { localApi, refreshStatus } from './local-api.ts';

const FIRST_ENTRIES = 8;
const MORE_ENTRIES = 50;

const HARM_WORDS: Record<Harm, { title: string; meaning: string; tone: Tone }> = {
  stops: { title: 'Stops the game', meaning: 'Mend these before you play', tone: 'error' },
  silent: { title: 'Silently does nothing', meaning: 'Installed, but ignored or misread', tone: 'warning' },
  ties: { title: 'Ties', meaning: 'The game may play either', tone: 'warning' },
  other: { title: 'Worth a look', meaning: 'Overwrites and likely mistakes', tone: 'info' },
};

export function HealthScreen({ pack, health }: { pack: OpenPack; health: Health }): ReactNode {
  const { sections, finished, cutShort, warnings, accepted, coverage } = health;
  return (
    <>
      <NoticeList tone="warning" title="Not everything was found" items={warnings} />
      <NoticeList tone="info" title="These had too many findings to look at them all" items={cutShort} />
      <ul className="tallies" aria-label="Health">
        {sections.map((section) => (
          <Tally key={section.harm} section={section} sure={finished && cutShort.length === 0} />
        ))}
      </ul>
      {sections.map((section) => section.total > 0 && <Section key={section.harm} pack={pack} section={section} />)}
      <Fixes fixes={health.fixes} />
      <p className="muted small">
        {coverage}{' '}
        {accepted > 0 && (
          <>
            This leaves out{' '}
            <Link href={pack.url('', { reviewed: true })}>{counted(accepted, 'accepted conflict')}</Link>.
          </>
        )}
      </p>
    </>
  );
}

/** Nothing is called clean before all of it has been looked at. */
function Tally({ section: { harm, total }, sure }: { section: HealthSection; sure: boolean }): ReactNode {
  const { title, meaning, tone: harmTone } = HARM_WORDS[harm];
  const tone = total > 0 ? harmTone : sure ? 'good' : 'plain';
  return (
    <li className="panel" data-tone={tone}>
      <button
        type="button"
        className="pick"
        disabled={total === 0}
        onClick={() => document.getElementById(`harm-${harm}`)?.scrollIntoView({ behavior: 'smooth' })}
      >
        <span className="figure toned" data-tone={tone}>
          {sure ? grouped(total) : total > 0 ? `${grouped(total)}+` : '?'}
        </span>
        <span className="stack grow">
          <strong>{title}</strong>
          <span className="muted small">{total === 0 ? (sure ? 'None found' : 'None so far') : meaning}</span>
        </span>
      </button>
    </li>
  );
}

function Section({ pack, section: { harm, entries, total } }: { pack: OpenPack; section: HealthSection }): ReactNode {
  const [shown, setShown] = useState(FIRST_ENTRIES);
  const left = total - Math.min(shown, entries.length);
  return (
    <div id={`harm-${harm}`}>
      <Panel title={HARM_WORDS[harm].title}>
        <ul>
          {entries.slice(0, shown).map((entry, index) => (
            <Entry key={index} pack={pack} entry={entry} />
          ))}
        </ul>
        {left > 0 && (
          <div className="padded footnote">
            {shown < entries.length ? (
              <Button onClick={() => setShown(shown + MORE_ENTRIES)}>Show more ({grouped(left)} left)</Button>
            ) : (
              <p className="muted">
                And {grouped(left)} more, under <Link href={pack.url()}>Conflicts</Link> and{' '}
                <Link href={pack.url('/mods')}>Mods</Link>.
              </p>
            )}
          </div>
        )}
      </Panel>
    </div>
  );
}

function Entry({ pack, entry: { mods, modCount, lines } }: { pack: OpenPack; entry: HealthEntry }): ReactNode {
  const urlOf = ({ target }: HealthLine): string =>
    'id' in target
      ? pack.url(`/conflicts/${target.id}`)
      : 'mod' in target
        ? modUrl(target.mod)
        : pack.url('', target.filter);
  return (
    <li className="health-entry">
      <div>
        <strong>{mods[0]}</strong>
        {modCount > 1 && (
          <p className="muted small">
            with {mods.slice(1).join(', ')}
            {modCount > mods.length && ` and ${grouped(modCount - mods.length)} more`}
          </p>
        )}
      </div>
      <div>
        {lines.map((line) => (
          <Link key={line.label} className="pick" href={urlOf(line)}>
            <ToneIcon tone={line.severity} />
            <div className="grow">
              <div className="row">
                <strong>{line.label}</strong>
                {line.count > 1 && (
                  <Badge tone={line.severity}>
                    {grouped(line.count)}
                    {!line.exact && '+'}
                  </Badge>
                )}
                {!line.certain && <Badge title="It rests on an assumption, or could not be decided">Not certain</Badge>}
              </div>
              <p>{line.message}</p>
            </div>
            <ChevronRight className="muted" />
          </Link>
        ))}
      </div>
    </li>
  );
}

function Fixes({ fixes }: Pick<Health, 'fixes'>): ReactNode {
  const remove = useMutation({ mutationFn: (name: string) => localApi.removeFix({ name }).then(refreshStatus) });
  if (fixes.length === 0) return null;
  return (
    <Panel title="Installed fixes">
      <ul className="divided">
        {fixes.map(({ name, message }) => (
          <li key={name} className="stack tight">
            <div className="row nowrap">
              <div className="grow">
                <strong>{name}</strong>
                <p className="muted">{message}</p>
              </div>
              <Button once icon={Trash2} disabled={remove.isPending} onClick={() => remove.mutate(name)}>
                Remove
              </Button>
            </div>
            {remove.variables === name && <Failure error={remove.error} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
