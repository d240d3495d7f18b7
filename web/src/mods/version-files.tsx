import { FileLock } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import type { VersionFile } from '../../../src/core/files/schemas.ts';
import type { Version } from '../../../src/registry/mods/schemas.ts';
import { api } from '../api/api.ts';
import { fillRoute, withQuery } from '../api/http.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import { CoverageNote } from '../files/coverage.tsx';
import { byAttention, FileList } from '../files/file-list.tsx';
import { byUrgency, Problems, SeverityCounts } from '../files/problems.tsx';
import { modUrl, problemUrl } from '../shell/links.ts';
import { SourceText } from '../source/source-text.tsx';
import { DownloadButton } from '../ui/buttons.tsx';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { urlWith, useUrlQuery, wholeNumber } from '../ui/url-state.ts';
import { dayOf, fileNameOf, sizeOf } from '../ui/words.ts';

interface Pin {
  readonly mod: string;
  readonly version: string;
}

export function VersionFiles({ mod, version, versions }: Pin & { versions: readonly Version[] }): ReactNode {
  const files = useWholeList(api.versionFiles, { mod, version });
  const diagnostics = useWholeList(api.versionDiagnostics, { mod, version });
  const checked = useApi(api.validate, { source: { mod, version } }).data;
  const details = versions.find((each) => each.version === version);
  return (
    <>
      <div className="row fields">
        <Select
          label="Version"
          value={version}
          options={versions.map((each) => each.version)}
          onChange={(chosen) => navigate(urlWith({ version: chosen }))}
        />
        {details && <VersionFacts version={details} />}
      </div>
      {details?.yanked && (
        <Notice tone="warning" title="This version has been withdrawn">
          {details.yankReason}
        </Notice>
      )}
      {checked && <CoverageNote coverage={checked.coverage} ignored={checked.ignored} />}
      <Loaded query={files}>
        {(items) => (
          <Loaded query={diagnostics}>
            {(found) => (
              <Files {...{ mod, version }} requires={details?.requires ?? []} files={items} diagnostics={found} />
            )}
          </Loaded>
        )}
      </Loaded>
    </>
  );
}

function VersionFacts({ version }: { version: Version }): ReactNode {
  const { publishedAt, publishedBy, size, selected, requires } = version;
  return (
    <p className="muted grow beside-field">
      Published {dayOf(publishedAt)} by {publishedBy} · {sizeOf(size)}
      {selected && ` · installer options: ${selected.join(', ') || 'none'}`}
      {requires.map((pin) => (
        <span key={pin.mod}>
          {' · requires '}
          <Link href={modUrl(pin.mod, '', { version: pin.version })}>
            {pin.mod} {pin.version}
          </Link>
        </span>
      ))}
    </p>
  );
}

function Files({
  mod,
  version,
  files,
  diagnostics,
  requires,
}: Pin & { requires: Version['requires']; files: VersionFile[]; diagnostics: Diagnostic[] }): ReactNode {
  const query = useUrlQuery();
  const [opened, setOpened] = useState<Diagnostic & { focus: true }>();
  const ordered = useMemo(() => byAttention(files, diagnostics, ({ kind }) => kind === 'stored'), [files, diagnostics]);
  const file = query.file ? ordered.find(({ path }) => path.toLowerCase() === query.file?.toLowerCase()) : ordered[0];
  const path = file?.path ?? '';
  const marks = useMemo(() => diagnostics.filter((each) => each.path === path), [diagnostics, path]);
  const line = wholeNumber(query.line);
  const linked = useMemo(
    () => (line ? { line, column: 1, endLine: line, endColumn: Infinity, focus: true } : undefined),
    [line],
  );
  const open = (diagnostic: Diagnostic): void => {
    if (diagnostic.mod !== undefined && diagnostic.mod !== mod) return navigate(problemUrl(diagnostic, requires));
    if (diagnostic.path !== path) navigate(urlWith({ file: diagnostic.path, line: null }));
    setOpened({ ...diagnostic, focus: true });
  };
  const variableFiles = useWholeList(api.variableFiles, { source: { mod, version } });
  const variables = variableFiles.data?.find((entry) => entry.path === path)?.name;
  const actions = file?.kind === 'stored' && (
    <>
      {variables && (
        <Link className="button quiet" href={withQuery('/app/playground', { mod, version, variables })}>
          Evaluate
        </Link>
      )}
      {/\.json$/i.test(path) && !/^SKSE\/Plugins\/DAF\//i.test(path) && (
        <Link className="button quiet" href={withQuery('/app/jcontainers', { mod, version, document: path })}>
          Try paths
        </Link>
      )}
      <DownloadButton
        look="quiet"
        label="Download this file"
        name={fileNameOf(path)}
        url={fillRoute('/mods/:mod/versions/:version/files/*path', { mod, version, path })[0]}
      />
    </>
  );
  return (
    <div className="with-sidebar">
      <FileList files={ordered} current={path} diagnostics={diagnostics} />
      <div className="stack">
        {!file && query.file && (
          <Notice tone="warning">
            This version has no file <code>{query.file}</code>.
          </Notice>
        )}
        {file && (
          <Panel title={<code>{path}</code>} actions={actions}>
            {file.kind === 'stored' ? (
              <SourceText
                source={{ mod, version }}
                path={path}
                marks={marks}
                reveal={opened?.path === path ? opened : linked}
              />
            ) : (
              <Empty
                icon={FileLock}
                title={file.kind === 'indexed' ? 'Only an index of this file is kept' : 'This file is not kept'}
              >
                Loadstone never hands out plugins or assets. It has {sizeOf(file.size)}, and its SHA-256 is{' '}
                <code>{file.sha256}</code>.
              </Empty>
            )}
          </Panel>
        )}
        {diagnostics.length > 0 && (
          <Panel title="Problems" actions={<SeverityCounts items={diagnostics} />}>
            <Problems diagnostics={byUrgency(diagnostics, path)} onOpen={open} />
          </Panel>
        )}
      </div>
    </div>
  );
}
