import { useMutation } from '@tanstack/react-query';
import { Download, FlaskConical, Upload } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import type { CheckReport } from '../../../src/core/check/schemas.ts';
import { checkedCountOf } from '../../../src/core/check/wording.ts';
import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import { CoverageNote } from '../files/coverage.tsx';
import { FileList } from '../files/file-list.tsx';
import { byUrgency, Problems, SeverityCounts } from '../files/problems.tsx';
import { problemUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Heading, Panel } from '../ui/layout.tsx';
import { saveFile } from '../ui/save-file.ts';
import { Failure } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { urlWith, useUrlQuery } from '../ui/url-state.ts';
import { counted } from '../ui/words.ts';
import { DraftFilePanel } from './draft-file.tsx';
import { changeDraft, discardDraft, filesLeftBehind, isEdited, packedDiagnostics, type Draft } from './draft.ts';
import { InstallerChoices } from './installer-choices.tsx';
import { PublishDialog } from './publish-dialog.tsx';
import { quickFixOf } from './quick-fix.ts';
import { RequiresField } from './requires-field.tsx';
import { useReport } from './use-report.ts';

export default function Workbench({ draft }: { draft: Draft }): ReactNode {
  const { report, current, error, retry } = useReport(draft);
  const query = useUrlQuery();
  const [reveal, setReveal] = useState<Diagnostic & { focus: true }>();
  const [publishing, setPublishing] = useState(false);
  const download = useMutation({ mutationFn: downloadFixed });

  const file = draft.files.find(({ path }) => path === query.file) ?? draft.files[0];
  const path = file?.path;
  const diagnostics = useMemo(() => byUrgency(packedDiagnostics(report), path), [report, path]);
  const marks = useMemo(() => diagnostics.filter((each) => each.path === path), [diagnostics, path]);
  const open = (diagnostic: Diagnostic): void => {
    if (diagnostic.mod !== undefined) return navigate(problemUrl(diagnostic, draft.requires));
    if (diagnostic.path !== path) navigate(urlWith({ file: diagnostic.path }));
    setReveal({ ...diagnostic, focus: true });
  };
  const quoted = (wanted: string): string | undefined =>
    wanted === path ? undefined : draft.files.find((each) => each.path === wanted)?.text;

  const actions = (
    <>
      <Button onClick={startOver}>Check another</Button>
      <Link href="/app/playground?dropped=1" className="button">
        <FlaskConical /> Try it
      </Link>
      <Button icon={Download} disabled={!isEdited(draft) || download.isPending} onClick={() => download.mutate(draft)}>
        Download fixed files
      </Button>
      <Button look="primary" icon={Upload} disabled={!current} onClick={() => setPublishing(true)}>
        Publish…
      </Button>
    </>
  );
  return (
    <div className="stack">
      <Heading title={draft.dropped.name} actions={actions} />
      {error ? <Failure error={error} retry={retry} /> : <Verdict draft={draft} report={report} />}
      {!error && <CoverageNote coverage={report.coverage} ignored={report.ignored} />}
      <Failure error={download.error} />
      {download.data === 'edited-files' && (
        <Notice tone="info" title="The download holds only the files that you edited">
          It has the same folders as what you dropped: unpack it over that. If you moved a file, delete it from its old
          place.
        </Notice>
      )}
      {report.installer && (
        <InstallerChoices
          installer={report.installer}
          choice={draft.choice}
          onChange={(choice) => changeDraft({ choice })}
        />
      )}
      <details className="panel padded">
        <summary>
          Is it a patch for other mods?{' '}
          <span className="muted">{draft.requires?.map(({ mod, version }) => ` · ${mod} ${version}`)}</span>
        </summary>
        <RequiresField draft={draft} />
      </details>
      <div className="with-sidebar">
        <FileList files={draft.files} current={path} diagnostics={diagnostics} />
        <div className="stack">
          {file && (
            <DraftFilePanel
              key={file.original.path}
              file={file}
              marks={current ? marks : undefined}
              reveal={reveal?.path === path ? reveal : undefined}
            />
          )}
          {diagnostics.length > 0 && !error && (
            <Panel title="Problems" actions={<SeverityCounts items={diagnostics} />}>
              <div aria-busy={!current}>
                <Problems
                  diagnostics={diagnostics}
                  textOf={quoted}
                  onOpen={open}
                  fixOf={(each) => (current ? quickFixOf(draft, each) : undefined)}
                />
              </div>
            </Panel>
          )}
        </div>
      </div>
      {publishing && (
        <PublishDialog draft={draft} valid={report.valid} current={current} onClose={() => setPublishing(false)} />
      )}
    </div>
  );
}

function Verdict({ draft, report: { diagnostics, coverage } }: { draft: Draft; report: CheckReport }): ReactNode {
  const count = (severity: string): number => diagnostics.filter((each) => each.severity === severity).length;
  const leftBehind = isEdited(draft) || draft.requires?.length ? filesLeftBehind(draft) : [];
  const unread = leftBehind.length > 3 ? `${leftBehind.length} animations, plugins or archives` : leftBehind.join(', ');
  const caveat = leftBehind.length > 0 && ` Your changes are checked without reading ${unread} again.`;
  if (count('error') > 0) {
    return (
      <Notice tone="error" title={`${counted(count('error'), 'error')} to fix`}>
        The game would not use this mod as you meant it. Edit the text below, and each mark clears once it is right.
        {caveat}
      </Notice>
    );
  }
  if (count('warning') > 0) {
    return (
      <Notice tone="warning" title={`No errors, but ${counted(count('warning'), 'warning')}`}>
        Each warning marks something that is probably a mistake.{caveat}
      </Notice>
    );
  }
  if (draft.files.every(({ path }) => /^[^/]*\.(json|txt)$/i.test(path))) {
    return (
      <Notice tone="info" title="These files are in no folder">
        A file’s folder decides how the game reads it. Drop the whole mod, or move each file to where it belongs.
      </Notice>
    );
  }
  const anyChecked = checkedCountOf(coverage) > 0;
  if (!anyChecked || coverage.unchecked.length > 0) {
    return (
      <Notice
        tone="info"
        title={anyChecked ? 'Nothing is wrong in the files that were checked' : 'Nothing was checked'}
      >
        Loadstone cannot tell whether the {anyChecked && 'other '}files work. You can still publish the mod.{caveat}
      </Notice>
    );
  }
  return (
    <Notice tone="good" title="No problems found">
      {isEdited(draft) ? 'Download the fixed files to keep your edits, or publish them.' : 'It is ready to publish.'}
      {caveat}
    </Notice>
  );
}

async function downloadFixed(draft: Draft): Promise<'whole-mod' | 'edited-files'> {
  const { zip, whole } = await (await import('./fixed-archive.ts')).fixedArchive(draft);
  saveFile(`${draft.dropped.name.replace(/\.(zip|7z|rar)$/i, '')} (${whole ? 'fixed' : 'fixed files'}).zip`, zip);
  changeDraft({ saved: draft.files });
  return whole ? 'whole-mod' : 'edited-files';
}

function startOver(): void {
  if (discardDraft()) navigate('/');
}
