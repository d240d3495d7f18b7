import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Revision } from '../../../src/registry/packs/schemas.ts';
import { SignIn } from '../account/sign-in.tsx';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import { hasCode } from '../api/http.ts';
import { useApi, useChange } from '../api/queries.ts';
import { packUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Check, Form, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { setUrlQuery } from '../ui/url-state.ts';
import { counted, grouped } from '../ui/words.ts';
import { Changes } from './changes.tsx';
import { layOver, undoneBy } from './lay-over.ts';
import { ListEditor } from './list-editor.tsx';
import { listOf, requestOf, type ModList } from './mod-list.ts';
import type { OpenPack } from './open-pack.ts';
import { useUnsavedEdit } from './unsaved-edits.ts';

const SHOWN_UNDONE = 12;

interface EditProps {
  readonly pack: OpenPack;
  readonly list: ModList;
  readonly base: Revision;
  /** What a save replaces. */
  readonly newest: Revision;
}

export function PackMods({ pack }: { pack: OpenPack }): ReactNode {
  // Live, so that a dialog stays open when someone else's save comes to light.
  const shown = useApi(api.revision, pack.ref, { live: true });
  const latest = useApi(api.revision, { ...pack.ref, revision: pack.listing.latestRevision }, { live: true });
  return (
    <Loaded query={shown}>
      {(saved) => <Loaded query={latest}>{(newest) => <Editing {...{ pack, saved, newest }} />}</Loaded>}
    </Loaded>
  );
}

function Editing({ pack, saved, newest }: { pack: OpenPack; saved: Revision; newest: Revision }): ReactNode {
  const [edit, setEdit] = useUnsavedEdit(saved.pack);
  const [dialog, setDialog] = useState<'dry-run' | 'save'>();
  const { base = saved, list = listOf(saved) } = edit ?? {};
  const editing = { pack, list, base, newest };
  const change = (changed: ModList): void => setEdit({ base, list: changed });
  const onClose = (): void => setDialog(undefined);
  return (
    <>
      {newest.hiddenMods > 0 && (
        <Notice
          tone="warning"
          title={`The pack also has ${counted(newest.hiddenMods, 'private mod')} that you cannot see`}
        >
          <Check checked={list.dropsHidden ?? false} onChange={(dropsHidden) => change({ ...list, dropsHidden })}>
            Remove {newest.hiddenMods > 1 ? 'them' : 'it'}, so that the pack can be analysed again
          </Check>
        </Notice>
      )}
      {edit && dialog !== 'save' && <Outdated {...editing} />}
      <div className="row">
        <p className="muted fill" role="status">
          {edit
            ? `You have changes to revision ${base.revision} that are not saved.`
            : 'Add, update, move or remove mods. You can see the effect before you save.'}
        </p>
        <Button disabled={!edit} onClick={() => setEdit(undefined)}>
          Discard
        </Button>
        <Button disabled={!edit} onClick={() => setDialog('dry-run')}>
          What would change?
        </Button>
        <Button look="primary" disabled={!edit} onClick={() => setDialog('save')}>
          Save…
        </Button>
      </div>
      <ListEditor list={list} onChange={change} />
      {dialog === 'dry-run' && <DryRun {...editing} onClose={onClose} />}
      {dialog === 'save' && <Save {...editing} onClose={onClose} onSaved={() => setEdit(undefined)} />}
    </>
  );
}

/** Nothing, if the edit started from the newest revision. */
function Outdated({ list, base, newest }: EditProps): ReactNode {
  const [, setEdit] = useUnsavedEdit(newest.pack);
  if (base.revision >= newest.revision) return null;
  const sides = [listOf(base), list, listOf(newest)] as const;
  const undone = undoneBy(...sides);
  const rebase = (): void => {
    setEdit({ base: newest, list: layOver(...sides) });
    setUrlQuery({ revision: null });
  };
  return (
    <Notice
      tone="warning"
      title={`You changed revision ${base.revision}, but ${newest.createdBy} has saved revision ${newest.revision}`}
    >
      <p>{undone.length > 0 ? 'If you save your list as it is:' : 'Saving your list undoes nothing of that.'}</p>
      <ul className="bullets" aria-label="What saving undoes">
        {undone.slice(0, SHOWN_UNDONE).map((line) => (
          <li key={line}>{line}</li>
        ))}
        {undone.length > SHOWN_UNDONE && <li>And {grouped(undone.length - SHOWN_UNDONE)} more</li>}
      </ul>
      <div>
        <Button once look="primary" onClick={rebase}>
          Lay my changes over revision {newest.revision}
        </Button>
      </div>
    </Notice>
  );
}

function DryRun({ list, newest: { pack, revision }, onClose }: EditProps & { onClose: () => void }): ReactNode {
  const { mods, plugins = null } = requestOf(list);
  const changes = useApi(api.conflictDryRun, { pack, revision, mods, plugins });
  return (
    <Dialog title="Conflicts after your changes" onClose={onClose}>
      <Loaded query={changes} label="Analysing the changed pack…">
        {(found) => <Changes changes={found} />}
      </Loaded>
    </Dialog>
  );
}

function Save({ onClose, onSaved, ...editing }: EditProps & { onClose: () => void; onSaved: () => void }): ReactNode {
  const {
    pack: { listing },
    list,
    base,
    newest,
  } = editing;
  const account = useAccount();
  const [note, setNote] = useState('');
  const save = useChange(api.savePack, () => {
    onSaved();
    navigate(packUrl(listing.slug, '/history'));
  });
  const undoes = base.revision < newest.revision && !save.isPending;
  const request = { pack: listing.slug, baseRevision: newest.revision, keepHidden: !list.dropsHidden, note };
  return (
    <Dialog title={`Save as revision ${newest.revision + 1}`} onClose={onClose}>
      {!account ? (
        <SignIn />
      ) : listing.editable ? (
        <Form onSubmit={() => save.mutate({ ...request, ...requestOf(list) })}>
          <TextField label="What changed (optional)" value={note} onChange={setNote} />
          {undoes && <Outdated {...editing} />}
          {!hasCode(save.error, 'revision-outdated') && (
            <Failure error={save.error} labels={{ note: 'What changed' }} />
          )}
          <Button
            type="submit"
            look={undoes ? undefined : 'primary'}
            disabled={save.isPending || newest.revision !== listing.latestRevision}
          >
            {undoes ? 'Save anyway' : 'Save'}
          </Button>
        </Form>
      ) : (
        <Notice tone="info">Only the pack’s maintainers can save it.</Notice>
      )}
    </Dialog>
  );
}
