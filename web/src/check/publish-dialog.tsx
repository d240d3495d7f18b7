import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { releaseNamedBy } from '../../../src/core/files/release-name.ts';
import type { Publication } from '../../../src/registry/mods/schemas.ts';
import type { Details } from '../../../src/registry/schemas.ts';
import { SignIn } from '../account/sign-in.tsx';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import { fillRoute, sendForJson, withQuery, type SendOptions } from '../api/http.ts';
import { useChange } from '../api/queries.ts';
import { DetailsFields, NameField, slugOf } from '../mods/details-fields.tsx';
import { modUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Check, Form, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { changeDraft, filesLeftBehind, inputOf, isEdited, type Draft } from './draft.ts';
import { asForm } from './dropped.ts';
import { RequiresField } from './requires-field.tsx';
import { UploadProgress, useUpload } from './upload.tsx';
import { useEarlierRelease } from './use-earlier-release.ts';

interface PublishProps {
  readonly draft: Draft;
  readonly valid: boolean;
  /** Whether `valid` is of the draft as it is now. */
  readonly current: boolean;
}

interface Release extends Details {
  readonly mod: string;
  readonly version: string;
  readonly allowErrors: boolean;
}

export function PublishDialog({ onClose, ...props }: PublishProps & { onClose: () => void }): ReactNode {
  const account = useAccount();
  // Skyrim's animations and archives may go by their hashes: they gain an index when the version is sent again.
  const leftBehind = isEdited(props.draft)
    ? filesLeftBehind(props.draft).filter((path) => !/\.(hkx|bsa)$/i.test(path))
    : [];
  return (
    <Dialog title={account ? 'Publish' : 'Sign in to publish'} onClose={onClose}>
      {leftBehind.length > 0 ? (
        <Notice tone="info" title="Put your edits into the mod first">
          {leftBehind.join(', ')} cannot be sent along with edits made here. Download the fixed files, check the fixed
          mod, and publish that.
        </Notice>
      ) : account ? (
        <PublishForm {...props} account={account.name} />
      ) : (
        <SignIn />
      )}
    </Dialog>
  );
}

function PublishForm({ draft, valid, current, account }: PublishProps & { account: string }): ReactNode {
  const { name, version: number } = releaseNamedBy(draft.dropped.name);
  const [typed, setTyped] = useState(slugOf(name.replaceAll('.', ' ')));
  const [version, setVersion] = useState(number ?? '1.0.0');
  const [details, setDetails] = useState<Details>({});
  const [allowErrors, setAllowErrors] = useState(false);
  const mod = slugOf(typed);
  const { existing, dropped, pending } = useEarlierRelease(mod, draft);
  const upload = useUpload();
  const publish = useChange(
    (release: Release) => send(draft, release, upload.begin()),
    (published) => {
      changeDraft({ saved: draft.files });
      navigate(modUrl(published.mod, '', { version: published.version }));
    },
  );
  return (
    <Form onSubmit={() => publish.mutate({ mod, version: version.trim(), allowErrors, ...details })}>
      <div className="row fields">
        <NameField value={typed} onChange={setTyped} />
        <TextField required label="Version" value={version} onChange={setVersion} />
      </div>
      {existing && (
        <Notice tone={existing.editable ? 'info' : 'warning'}>
          {existing.editable
            ? `This adds a version to your mod, whose latest is ${existing.latestVersion ?? 'withdrawn'}.`
            : `This name belongs to ${existing.owner}. Names that start with “${account}.” are yours alone.`}
        </Notice>
      )}
      <DetailsFields current={existing?.editable ? existing : undefined} changes={details} onChange={setDetails} />
      <RequiresField draft={draft} />
      {dropped.length > 0 && (
        <Notice tone="warning">
          Version {existing?.latestVersion} requires {dropped.join(', ')}. This one will not.
        </Notice>
      )}
      {!valid && (
        <Notice tone="warning" title="There are still errors">
          <Check checked={allowErrors} onChange={setAllowErrors}>
            Publish it as it is. Files that the game would refuse count as not loaded.
          </Check>
        </Notice>
      )}
      <Failure error={publish.error} labels={{ mod: 'Name' }} />
      {publish.isPending ? (
        <UploadProgress upload={upload} />
      ) : (
        <Button type="submit" look="primary" disabled={!current || pending || (!valid && !allowErrors)}>
          Publish
        </Button>
      )}
      <p className="muted small">A published version never changes. You can withdraw it, or publish a newer one.</p>
    </Form>
  );
}

async function send(draft: Draft, release: Release, options: SendOptions): Promise<Publication> {
  const { requires, codePage } = draft;
  if (isEdited(draft)) {
    return api.publish(
      { ...release, requires, codePage, ...draft.choice, root: '.', files: draft.files.map(inputOf) },
      options,
    );
  }
  const { description, ...short } = release;
  const [path, query] = fillRoute('/mods/:mod/versions/:version', { ...short, codePage, root: draft.firstReport.root });
  const form = asForm(draft.dropped);
  for (const [name, ids] of Object.entries(draft.choice ?? {})) form.append(name, JSON.stringify(ids));
  // It may not fit in a URL.
  if (description !== undefined) form.append('description', description);
  if (requires) form.append('requires', JSON.stringify(requires));
  return sendForJson<Publication>('PUT', withQuery(path, query), form, options);
}
