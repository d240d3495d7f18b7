import { Equal, GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { FileChange } from '../../../src/core/diff/schemas.ts';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import { Comparison } from '../editor/comparison.tsx';
import { isBinary } from '../source/source-text.tsx';
import { Button } from '../ui/buttons.tsx';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { counted, grouped } from '../ui/words.ts';

const PAGE = 50;
const CHANGES = {
  added: ['good', 'Added'],
  removed: ['error', 'Removed'],
  changed: ['info', 'Changed'],
  moved: ['plain', 'Moved'],
} as const;

interface Compared {
  readonly mod: string;
  readonly from: string;
  readonly to: string;
}

export function VersionDiff({ mod, versions }: { mod: string; versions: readonly string[] }): ReactNode {
  const { to = versions[0], from = versions[1] } = useUrlQuery();
  const compared = from !== undefined && to !== undefined ? { mod, from, to } : undefined;
  const diff = useApi(api.diff, compared);
  const [shown, setShown] = useState(PAGE);
  if (!compared) return <Empty icon={GitCompareArrows} title="There is only one version so far" />;
  return (
    <>
      <div className="row fields">
        <Select
          label="From"
          value={compared.from}
          options={versions}
          onChange={(value) => setUrlQuery({ from: value })}
        />
        <Select label="To" value={compared.to} options={versions} onChange={(value) => setUrlQuery({ to: value })} />
        {diff.data && (
          <p className="muted beside-field">
            {counted(diff.data.changed, 'file')} changed, {grouped(diff.data.added)} added, {grouped(diff.data.removed)}{' '}
            removed, {grouped(diff.data.unchanged)} the same
          </p>
        )}
      </div>
      <Loaded query={diff}>
        {({ files }) => (
          <>
            {files.length === 0 && <Empty icon={Equal} title="These versions have the same files" />}
            {files.slice(0, shown).map((file) => (
              <ChangedFile key={`${from} ${to} ${file.path}`} {...compared} file={file} />
            ))}
            {files.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
          </>
        )}
      </Loaded>
    </>
  );
}

function ChangedFile({ file, ...compared }: Compared & { file: FileChange }): ReactNode {
  const [open, setOpen] = useState(false);
  const actions = (
    <>
      <ChangeBadge change={file.change} />
      {!isBinary(file.path) && (
        <Button look="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Hide the text' : 'Show the text'}
        </Button>
      )}
    </>
  );
  return (
    <Panel title={<code>{file.path}</code>} actions={actions}>
      {open ? <Texts {...compared} file={file} /> : file.change === 'changed' && <Entries file={file} />}
    </Panel>
  );
}

function ChangeBadge({ change }: { change: keyof typeof CHANGES }): ReactNode {
  return <Badge tone={CHANGES[change][0]}>{CHANGES[change][1]}</Badge>;
}

function Entries({ file: { entries, entriesLeftOut, kind } }: { file: FileChange }): ReactNode {
  if (!entries) return null;
  if (entries.length + entriesLeftOut === 0) return <p className="muted padded">Only its layout changed.</p>;
  return (
    <table className="even">
      <thead>
        <tr>
          <th>
            {kind === 'variables' ? 'Definition' : kind === 'preset' ? 'Key' : kind === 'group' ? 'Line' : 'Part'}
          </th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {entries.map(({ name, change, before, after }, index) => (
          <tr key={index}>
            <td>
              <code>{name}</code> {change !== 'changed' && <ChangeBadge change={change} />}
            </td>
            <td className="mono muted">{before?.text}</td>
            <td className="mono">{after?.text}</td>
          </tr>
        ))}
        {entriesLeftOut > 0 && (
          <tr>
            <td colSpan={3} className="muted">
              And {grouped(entriesLeftOut)} more.
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Texts({ mod, from, to, file }: Compared & { file: FileChange }): ReactNode {
  const before = useApi(
    api.sourceFile,
    file.before ? { source: { mod, version: from }, path: file.before.path } : undefined,
  );
  const after = useApi(
    api.sourceFile,
    file.after ? { source: { mod, version: to }, path: file.after.path } : undefined,
  );
  const waiting = file.before && !before.data ? before : file.after ? after : before;
  return (
    <Loaded query={waiting}>
      {() => <Comparison path={file.path} before={before.data?.content ?? ''} after={after.data?.content ?? ''} />}
    </Loaded>
  );
}
