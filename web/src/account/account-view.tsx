import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useChange, useWholeList } from '../api/queries.ts';
import { signOut } from '../api/session.ts';
import { Button, CopyButton } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Heading, Panel } from '../ui/layout.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { dayOf } from '../ui/words.ts';
import { SignIn } from './sign-in.tsx';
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
      <Tokens account={account.name} />
      {account.admin && <NewAccount title="Make an account for someone" hint="You get its first token, to pass on." />}
    </div>
  );
}

function Tokens({ account }: { account: string }): ReactNode {
  const tokens = useWholeList(api.tokens, { account });
  const [label, setLabel] = useState('');
  const create = useChange(api.createToken, () => setLabel(''));
  const revoke = useChange(api.revokeToken);
  const confirmRevoke = (id: number): void => {
    if (confirm('Whatever uses this token will be signed out, for good. Revoke it?')) revoke.mutate({ account, id });
  };
  return (
    <Panel title="Tokens">
      <div className="divided">
        <Loaded query={tokens}>
          {(items) =>
            items.map((token) => (
              <div key={token.id} className="row">
                <span className="grow">{token.label || 'No name'}</span>
                <span className="muted small">{dayOf(token.createdAt)}</span>
                <Button look="quiet" onClick={() => confirmRevoke(token.id)}>
                  Revoke
                </Button>
              </div>
            ))
          }
        </Loaded>
        <div className="stack">
          <Form className="row fields" onSubmit={() => create.mutate({ account, label })}>
            <TextField grow label="A new token, for" placeholder="My laptop" value={label} onChange={setLabel} />
            <Button type="submit">Make a token</Button>
          </Form>
          <Failure error={create.error ?? revoke.error} />
          {create.data && <Secret token={create.data.token} />}
        </div>
      </div>
    </Panel>
  );
}

function NewAccount({ title, hint }: { title: string; hint: string }): ReactNode {
  const [name, setName] = useState('');
  const create = useChange(api.createAccount);
  return (
    <Panel title={title}>
      <div className="stack padded">
        <p className="muted">{hint}</p>
        <Form className="row fields" onSubmit={() => create.mutate({ name })}>
          <TextField
            grow
            required
            label="Account name"
            value={name}
            onChange={(typed) => setName(typed.toLowerCase())}
          />
          <Button type="submit">Make the account</Button>
        </Form>
        <Failure error={create.error} />
        {create.data && <Secret token={create.data.token} />}
      </div>
    </Panel>
  );
}

function Secret({ token }: { token: string }): ReactNode {
  return (
    <Notice tone="good" title="Keep this token safe. It is shown only this once">
      <div className="row">
        <code className="grow">{token}</code>
        <CopyButton text={token} />
      </div>
    </Notice>
  );
}
