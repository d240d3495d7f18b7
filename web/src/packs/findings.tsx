import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ConflictSummary } from '../../../src/analysis/schemas.ts';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi, usePages } from '../api/queries.ts';
import { DownloadButton } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded, More } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { urlWith } from '../ui/url-state.ts';
import { counted, grouped } from '../ui/words.ts';
import { Filters } from './filters.tsx';
import { FindingRow } from './finding-row.tsx';
import type { OpenPack } from './open-pack.ts';
import { lacksMod, Unavailable } from './unavailable.tsx';

export function Findings({ pack }: { pack: OpenPack }): ReactNode {
  const { filter } = pack;
  const { kind, group, ...counting } = filter;
  const filtered = Object.values(filter).some((value) => value !== undefined);
  const pages = usePages(api.conflicts, { ...pack.ref, ...filter, grouped: !group });
  // Counting can take longer than the first page, so it is not started until that is here.
  const summary = useApi(api.conflictSummary, pages.isPending && !filtered ? undefined : { ...pack.ref, ...counting });
  const { pack: slug, revision } = pack.ref;
  const report = (extension: string): { url: string; name: string } => ({
    url: withQuery(`/packs/${slug}/conflicts/report.${extension}`, { revision, ...filter }),
    name: `${slug}-${revision}-conflicts.${extension}`,
  });
  if (lacksMod(pages.error)) return <Unavailable pack={pack} error={pages.error} />;
  return (
    <div className="with-sidebar">
      <Panel title="By kind">
        <Loaded query={summary} label="Counting…">
          {(counts) => <Kinds summary={counts} current={kind} />}
        </Loaded>
      </Panel>
      <div className="stack">
        <div className="row fields">
          <Filters pack={pack} />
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
  const { byKind, mods, presets, submods, unlinkedEditorIds, unlinkedExamples } = summary;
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
          {counted(mods, 'mod')}, with {counted(presets, 'preset')}
          {submods > 0 && ` and ${counted(submods, 'submod')}`} that the game loads.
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
