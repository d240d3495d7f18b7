import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { SavedPack } from '../../../src/registry/packs/schemas.ts';
import type { Details } from '../../../src/registry/schemas.ts';
import { SignIn } from '../account/sign-in.tsx';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import type { InputOf } from '../api/endpoint.ts';
import { hasCode } from '../api/http.ts';
import { useChange } from '../api/queries.ts';
import { DetailsFields, NameField, slugOf } from '../mods/details-fields.tsx';
import { packUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Form } from '../ui/fields.tsx';
import { Dialog, Heading } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { ListEditor } from './list-editor.tsx';
import { requestOf } from './mod-list.ts';
import { NEW_PACK, useUnsavedEdit } from './unsaved-edits.ts';

export default function NewPackView(): ReactNode {
  const [edit, setEdit] = useUnsavedEdit(NEW_PACK);
  const list = edit?.list ?? { mods: [], plugins: '' };
  const [saving, setSaving] = useState(false);
  const [name, setName] = useState('');
  const [details, setDetails] = useState<Details>({});
  const account = useAccount();
  const pack = slugOf(name);
  const save = useChange(saveNewPack, (saved) => {
    setEdit(undefined);
    navigate(packUrl(saved.pack));
  });
  const actions = (
    <Button look="primary" disabled={list.mods.length === 0} onClick={() => setSaving(true)}>
      Save and analyse…
    </Button>
  );
  return (
    <div className="stack">
      <Heading title="New pack" actions={actions}>
        Have a Mod Organizer 2 profile already? <code>loadstone pack import</code> brings in all of it at once.
      </Heading>
      <ListEditor list={list} onChange={(changed) => setEdit({ list: changed })} />
      {saving && (
        <Dialog title={account ? 'Save the pack' : 'Sign in to save'} onClose={() => setSaving(false)}>
          {account ? (
            <Form onSubmit={() => save.mutate({ pack, ...details, ...requestOf(list) })}>
              <NameField value={name} onChange={setName} />
              <DetailsFields changes={details} onChange={setDetails} />
              <Failure error={save.error} labels={{ pack: 'Name' }} />
              <Button type="submit" look="primary" disabled={save.isPending}>
                Save
              </Button>
            </Form>
          ) : (
            <SignIn />
          )}
        </Dialog>
      )}
    </div>
  );
}

async function saveNewPack(request: InputOf<typeof api.savePack>): Promise<SavedPack> {
  const saved = await api.savePack({ ...request, baseRevision: 0 }).catch((error: unknown) => {
    if (!hasCode(error, 'revision-outdated')) throw error;
  });
  if (saved?.created) return saved;
  throw new Error(`There is already a pack called ${request.pack}. Choose another name.`);
}
