import { useState, type ReactNode } from 'react';
import { api } from '../api/api.ts';
import { useChange, useWholeList } from '../api/queries.ts';
import { Button, CopyButton } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { dayOf } from '../ui/words.ts';

export interface Secret {
  readonly holder: string;
  readonly token: string;
}

export function Tokens({ account, admin = false }: { account: string; admin?: boolean }): ReactNode {
  const tokens = useWholeList(api.tokens, { account });
  const [label, setLabel] = useState('');
  const [made, setMade] = useState<Secret[]>([]);
  const create = useChange(api.createToken, ({ token }) => {
    setMade((earlier) => [...earlier, { holder: account, token }]);
    setLabel('');
  });
  const revoke = useChange(api.revokeToken);
  const confirmRevoke = async (id: number): Promise<void> => {
    // Another tab may have revoked the others.
    const { data: left = [] } = await tokens.refetch();
    const question =
      left.length > 1
        ? 'Whatever uses this token will be signed out, for good. Revoke it?'
        : `This is the last token of ${account}. Nobody can sign in to that account without one, ${
            admin
              ? 'except with LOADSTONE_ADMIN_TOKEN or after a restart of the server'
              : 'until the administrator makes another'
          }. Revoke it anyway?`;
    if (confirm(question)) revoke.mutate({ account, id });
  };
  return (
    <div className="divided">
      <Loaded query={tokens}>
        {(items) =>
          items.map((token) => (
            <div key={token.id} className="row">
              <span className="grow">{token.label || 'No name'}</span>
              <span className="muted small">{dayOf(token.createdAt)}</span>
              <Button once look="quiet" onClick={() => void confirmRevoke(token.id)}>
                Revoke
              </Button>
            </div>
          ))
        }
      </Loaded>
      <div className="stack">
        <Form className="row fields" onSubmit={() => create.mutate({ account, label })}>
          <TextField grow label="A new token, for" placeholder="My laptop" value={label} onChange={setLabel} />
          <Button type="submit" disabled={create.isPending}>
            Make a token
          </Button>
        </Form>
        <Failure error={create.error ?? revoke.error} labels={{ label: 'A new token, for' }} />
        <Secrets secrets={made} />
      </div>
    </div>
  );
}

/** The server cannot show one again, so none makes way for a later one, or for an error. */
export function Secrets({ secrets }: { secrets: readonly Secret[] }): ReactNode {
  return secrets.map(({ holder, token }) => (
    <Notice key={token} tone="good" title={`Keep this token of ${holder} safe. It is shown only this once`}>
      <div className="row">
        <code className="grow">{token}</code>
        <CopyButton text={token} />
      </div>
    </Notice>
  ));
}
