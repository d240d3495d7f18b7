import { quote } from '../../core/diagnostics/wording.ts';
import type { Account, NewAccount, NewToken, Token } from '../../registry/accounts/schemas.ts';
import { wrongCall, type Arguments } from '../arguments.ts';
import { Client, jsonBody, route } from '../client.ts';
import { print, printJson, report, styled, warn, type Line } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const [action = 'list', id] = args.operands;
  if (!['list', 'create', 'revoke'].includes(action)) {
    throw wrongCall(`ACTION is list, create or revoke, not ${quote(action)}.`);
  }
  if ((action === 'revoke') !== (id !== undefined)) throw wrongCall('An ID goes with revoke: loadstone token revoke 7');
  if (action !== 'create' && (args.has('label') || args.has('new-account'))) {
    throw wrongCall('--label and --new-account go with create.');
  }
  const client = new Client();
  const show = (answer: unknown, lines: readonly Line[]): number => {
    if (args.has('json')) printJson(answer);
    else print(lines);
    return 0;
  };
  // The secret alone is the output, so that a script can take it.
  const showSecret = (answer: NewAccount | NewToken, owner: string): number => {
    if (!args.has('json')) report([`A new token for ${owner}. Keep it: it is shown only this once.`]);
    return show(answer, [answer.token]);
  };

  const name = args.text('new-account');
  if (name !== undefined) return showSecret(await client.json('POST /accounts', jsonBody({ name })), name);

  client.requireToken();
  const account = args.text('account') ?? (await client.json<Account>('GET /me')).name;
  if (action === 'create') {
    const body = jsonBody({ label: args.text('label') });
    return showSecret(await client.json(route`POST /accounts/${account}/tokens`, body), account);
  }
  const items = await client.all<Token>(route`GET /accounts/${account}/tokens`);
  if (id !== undefined) {
    const revoked = await client.json(route`DELETE /accounts/${account}/tokens/${id}`);
    if (items.length === 1) {
      warn(
        `That was the last token of ${account}. The administrator makes another: loadstone token create --account ${account}`,
      );
    }
    return show(revoked, [`Revoked token ${id} of ${account}.`]);
  }
  return show({ items, total: items.length, nextCursor: null }, [
    styled(`Tokens of ${account} at ${client.url}:`, 'bold'),
    ...items.map((token) =>
      `${String(token.id).padStart(6)}  ${token.createdAt.slice(0, 10)}  ${token.label}`.trimEnd(),
    ),
  ]);
}
