import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Revision } from '../../../src/registry/packs/schemas.ts';
import { SignIn } from '../account/sign-in.tsx';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import { useApi, useChange } from '../api/queries.ts';
import { packUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { counted } from '../ui/words.ts';
import { Changes } from './changes.tsx';
import { ListEditor } from './list-editor.tsx';
import type { OpenPack } from './open-pack.ts';
import { requestOf, useUnsavedList, type ModList } from './unsaved-list.ts';

interface EditProps {
  readonly pack: OpenPack;
  readonly list: ModList;
  readonly onClose: () => void;
}

export function PackMods({ pack }: { pack: OpenPack }): ReactNode {
  const revision = useApi(api.revision, pack.ref);
  return <Loaded query={revision}>{(saved) => <Editing pack={pack} saved={saved} />}</Loaded>;
}

function Editing({ pack, saved }: { pack: OpenPack; saved: Revision }): ReactNode {
  const [edited, setEdited] = useUnsavedList(`${saved.pack} ${saved.revision}`);
  const [dialog, setDialog] = useState<'dry-run' | 'save'>();
  const list = edited ?? { mods: saved.mods, plugins: saved.plugins?.join('\n') ?? '' };
  const editing = { pack, list, onClose: () => setDialog(undefined) };
  const locked = !edited || saved.hiddenMods > 0;
  return (
    <>
      {saved.hiddenMods > 0 && (
        <Notice tone="warning">
          The pack also has {counted(saved.hiddenMods, 'private mod')} that you cannot see, so you cannot change it.
        </Notice>
      )}
      <div className="row">
        <p className="muted fill" role="status">
          {edited
            ? 'You have changes that are not saved.'
            : 'Add, update, move or remove mods. You can see the effect before you save.'}
        </p>
        <Button disabled={!edited} onClick={() => setEdited(undefined)}>
          Discard
        </Button>
        <Button disabled={locked} onClick={() => setDialog('dry-run')}>
          What would change?
        </Button>
        <Button look="primary" disabled={locked} onClick={() => setDialog('save')}>
          Save…
        </Button>
      </div>
      <ListEditor list={list} onChange={setEdited} />
      {dialog === 'dry-run' && <DryRun {...editing} />}
      {dialog === 'save' && <Save {...editing} onSaved={() => setEdited(undefined)} />}
    </>
  );
}

function DryRun({ pack, list, onClose }: EditProps): ReactNode {
  const { mods, plugins = null } = requestOf(list);
  const changes = useApi(api.conflictDryRun, { ...pack.ref, mods, plugins });
  return (
    <Dialog title="Conflicts after your changes" onClose={onClose}>
      <Loaded query={changes} label="Analysing the changed pack…">
        {(found) => <Changes changes={found} />}
      </Loaded>
    </Dialog>
  );
}

function Save({ pack: { listing }, list, onClose, onSaved }: EditProps & { onSaved: () => void }): ReactNode {
  const account = useAccount();
  const [note, setNote] = useState('');
  const save = useChange(api.savePack, () => {
    onSaved();
    navigate(packUrl(listing.slug, '/history'));
  });
  return (
    <Dialog title={`Save as revision ${listing.latestRevision + 1}`} onClose={onClose}>
      {!account ? (
        <SignIn />
      ) : listing.editable ? (
        <Form
          onSubmit={() =>
            save.mutate({ pack: listing.slug, baseRevision: listing.latestRevision, note, ...requestOf(list) })
          }
        >
          <TextField label="What changed (optional)" value={note} onChange={setNote} />
          <Failure error={save.error} />
          <Button type="submit" look="primary" disabled={save.isPending}>
            Save
          </Button>
        </Form>
      ) : (
        <Notice tone="info">Only the pack’s maintainers can save it.</Notice>
      )}
    </Dialog>
  );
}
