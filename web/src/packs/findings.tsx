import { CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ConflictFilter, ConflictSummary } from '../../../src/analysis/schemas.ts';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi, usePages } from '../api/queries.ts';
import { Button, DownloadButton } from '../ui/buttons.tsx';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded, More } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { setUrlQuery, urlWith, useUrlQuery } from '../ui/url-state.ts';
import { counted, grouped } from '../ui/words.ts';
import { FindingRow } from './finding-row.tsx';
import type { OpenPack } from './open-pack.ts';

const REVIEW_STATES = [
  ['', 'All'],
  ['false', 'Not accepted'],
  ['true', 'Accepted'],
] as const;
const CERTAINTY_STATES = [
  ['', 'Any'],
  ['certain', 'Certain'],
  ['possible', 'Possible'],
  ['undecided', 'Undecided'],
] as const;

export function Findings({ pack }: { pack: OpenPack }): ReactNode {
  const { mod, otherMod, reviewed = '', certainty, kind, group } = useUrlQuery();
  const filter = {
    kind,
    mod,
    otherMod,
    certainty,
    group,
    reviewed: reviewed ? reviewed === 'true' : undefined,
  } as ConflictFilter;
  const pages = usePages(api.conflicts, { ...pack.ref, ...filter, grouped: !group });
  // Counting can take longer than the first page, so it is not started until that is here.
  const summary = useApi(
    api.conflictSummary,
    pages.isPending && !kind && !mod && !reviewed && !certainty ? undefined : pack.ref,
  );
  const { pack: slug, revision } = pack.ref;
  const report = (extension: string): { url: string; name: string } => ({
    url: withQuery(`/packs/${slug}/conflicts/report.${extension}`, { revision, ...filter }),
    name: `${slug}-${revision}-conflicts.${extension}`,
  });
  const filtered = Object.values(filter).some((value) => value !== undefined);
  return (
    <div className="with-sidebar">
      <Panel title="By kind">
        <Loaded query={summary} label="Counting…">
          {(counts) => <Kinds summary={counts} current={kind} />}
        </Loaded>
      </Panel>
      <div className="stack">
        <div className="row fields">
          <Select<string>
            label="Show"
            value={reviewed}
            options={REVIEW_STATES}
            onChange={(value) => setUrlQuery({ reviewed: value })}
          />
          <Select<string>
            label="Certainty"
            value={certainty ?? ''}
            options={CERTAINTY_STATES}
            onChange={(value) => setUrlQuery({ certainty: value })}
          />
          {mod && (
            <Button icon={X} onClick={() => setUrlQuery({ mod: null, otherMod: null })}>
              <span className="clip">{otherMod && otherMod !== mod ? `${mod} × ${otherMod}` : mod}</span>
            </Button>
          )}
          {group && (
            <Button icon={X} onClick={() => setUrlQuery({ group: null })}>
              One group
            </Button>
          )}
          <div className="row end">
            <DownloadButton {...report('md')}>Report</DownloadButton>
            <DownloadButton {...report('csv')}>Spreadsheet</DownloadButton>
          </div>
        </div>
        {kind && <p className="muted">{summary.data?.byKind.find((count) => count.kind === kind)?.meaning}</p>}
        <Loaded query={pages} label="Analysing the pack…">
          {({ items }) =>
            items.length > 0 ? (
              <ul className="panel" aria-label="Conflicts">
                {items.map((finding) => (
                  <FindingRow key={finding.id} finding={finding} href={pack.url(`/conflicts/${finding.id}`)} />
                ))}
              </ul>
            ) : (
              <div className="panel">
                <Empty icon={CircleCheck} title={filtered ? 'No conflict fits these filters' : 'No conflicts found'} />
              </div>
            )
          }
        </Loaded>
        <More pages={pages} />
      </div>
    </div>
  );
}

function Kinds({ summary, current }: { summary: ConflictSummary; current: string | undefined }): ReactNode {
  const { byKind, mods, presets, unlinkedEditorIds, unlinkedExamples } = summary;
  return (
    <>
      <ul>
        <li>
          <Link className="pick roomy" href={urlWith({ kind: null, group: null })} aria-current={!current}>
            All but deliberate overrides
          </Link>
        </li>
        {byKind.map(
          ({ kind, title, severity, total, exact }) =>
            (total > 0 || !exact) && (
              <li key={kind}>
                <Link className="pick roomy" href={urlWith({ kind, group: null })} aria-current={kind === current}>
                  <span className="grow">{title}</span>
                  <Badge tone={severity}>
                    {grouped(total)}
                    {!exact && '+'}
                  </Badge>
                </Link>
              </li>
            ),
        )}
      </ul>
      <div className="stack tight padded muted small footnote">
        <p>
          {counted(mods, 'mod')}, with {counted(presets, 'preset')} that the game loads.
        </p>
        {unlinkedEditorIds > 0 && (
          <p>
            No plugin in the pack links {counted(unlinkedEditorIds, 'EditorID')} (such as{' '}
            {unlinkedExamples.slice(0, 2).join(', ')}) to a FormID, so more conflicts may hide there.
          </p>
        )}
      </div>
    </>
  );
}
