import * as api from '../api/accounts.ts';
import type { Routes } from './rest.ts';

export const accountsRoutes: Routes = (rest) => {
  rest.operation('GET /me', api.me);
  rest.operation('GET /accounts', api.accounts);
  rest.operation('POST /accounts', api.createAccount, { created: () => true });
  rest.operation('GET /accounts/:account/tokens', api.tokens);
  rest.operation('POST /accounts/:account/tokens', api.createToken, { created: () => true });
  rest.operation('DELETE /accounts/:account/tokens/:id', api.revokeToken);
};
