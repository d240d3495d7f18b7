import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Details } from '../../../src/registry/schemas.ts';
import { SignIn } from '../account/sign-in.tsx';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import { useChange } from '../api/queries.ts';
import { DetailsFields, slugOf } from '../mods/details-fields.tsx';
import { packUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Dialog, Heading } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { ListEditor } from './list-editor.tsx';
import { requestOf, useUnsavedList } from './unsaved-list.ts';

export default function NewPackView(): ReactNode {
  const [list = { mods: [], plugins: '' }, setList] = useUnsavedList('new');
  const [saving, setSaving] = useState(false);
  const [pack, setPack] = useState('');
  const [details, setDetails] = useState<Details>({});
  const account = useAccount();
  const save = useChange(api.savePack, (saved) => {
    setList(undefined);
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
      <ListEditor list={list} onChange={setList} />
      {saving && (
        <Dialog title={account ? 'Save the pack' : 'Sign in to save'} onClose={() => setSaving(false)}>
          {account ? (
            <Form onSubmit={() => save.mutate({ pack, baseRevision: 0, ...details, ...requestOf(list) })}>
              <TextField required autoFocus label="Name" value={pack} onChange={(typed) => setPack(slugOf(typed))} />
              <DetailsFields changes={details} onChange={setDetails} />
              <Failure error={save.error} />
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
