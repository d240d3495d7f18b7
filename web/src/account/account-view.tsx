import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useChange, useWholeList } from '../api/queries.ts';
import { signOut } from '../api/session.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, Select, TextField } from '../ui/fields.tsx';
import { Heading, Panel } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { SignIn } from './sign-in.tsx';
import { Secrets, Tokens, type Secret } from './tokens.tsx';
import { useAccount } from './use-account.ts';

export default function AccountView(): ReactNode {
  const account = useAccount();
  if (!account) {
    return (
      <div className="stack narrow">
        <Heading title="Sign in">
          You need an account only to publish, to keep packs, and to see what is private.
        </Heading>
        <div className="panel padded">
          <SignIn />
        </div>
        <NewAccount title="No token yet?" hint="This works if the server is open for anyone to sign up." />
      </div>
    );
  }
  const mine = { maintainer: account.name };
  return (
    <div className="stack narrow">
      <Heading
        title={account.name}
        badges={account.admin && <Badge>Administrator</Badge>}
        actions={<Button onClick={signOut}>Sign out</Button>}
      >
        See <Link href={withQuery('/app/mods', mine)}>your mods</Link> and{' '}
        <Link href={withQuery('/app/packs', mine)}>your packs</Link>.
      </Heading>
      <Panel title="Tokens">
        <Tokens key={account.name} account={account.name} admin={account.admin} />
      </Panel>
      {account.admin && (
        <>
          <NewAccount title="Make an account for someone" hint="You get its first token, to pass on." />
          <OthersTokens administrator={account.name} />
        </>
      )}
    </div>
  );
}

function OthersTokens({ administrator }: { administrator: string }): ReactNode {
  const accounts = useWholeList(api.accounts, {});
  const [chosen, setChosen] = useState('');
  const names = accounts.data?.map(({ name }) => name).filter((name) => name !== administrator) ?? [];
  return (
    <Panel title="Someone else’s tokens">
      <div className="stack padded">
        <p className="muted">Give a new token to someone who has lost theirs, or revoke one that has leaked.</p>
        <Select label="Account" value={chosen} options={[['', 'Choose one'], ...names]} onChange={setChosen} />
        <Failure error={accounts.error} retry={accounts.refetch} />
      </div>
      {chosen && <Tokens key={chosen} account={chosen} />}
    </Panel>
  );
}

function NewAccount({ title, hint }: { title: string; hint: string }): ReactNode {
  const [name, setName] = useState('');
  const [made, setMade] = useState<Secret[]>([]);
  const create = useChange(api.createAccount, ({ name: holder, token }) => {
    setMade((earlier) => [...earlier, { holder, token }]);
    setName('');
  });
  return (
    <Panel title={title}>
      <div className="stack padded">
        <p className="muted">{hint}</p>
        <Form className="row fields" onSubmit={() => create.mutate({ name: name.trim().toLowerCase() })}>
          <TextField grow required label="Account name" value={name} onChange={setName} />
          <Button type="submit" disabled={create.isPending}>
            Make the account
          </Button>
        </Form>
        <Failure error={create.error} labels={{ name: 'Account name' }} />
        <Secrets secrets={made} />
      </div>
    </Panel>
  );
}
