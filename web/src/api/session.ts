import { createStore } from '../ui/store.ts';

const TOKEN = 'loadstone.token';
/** When anyone last signed out. A tab keeps a copy with its token, which lapses once the two differ, even if the tab slept. */
const SIGNED_OUT = 'loadstone.signed-out';

/** The bearer token, or null when signed out. */
export const tokenStore = createStore(storedToken());

/** Unless it is to be remembered, the token goes when the tab closes. */
export function signIn(token: string, remember: boolean): void {
  sessionStorage.setItem(SIGNED_OUT, localStorage.getItem(SIGNED_OUT) ?? '');
  (remember ? localStorage : sessionStorage).setItem(TOKEN, token);
  tokenStore.set(token);
}

/** In every tab. */
export function signOut(): void {
  localStorage.removeItem(TOKEN);
  localStorage.setItem(SIGNED_OUT, String(Date.now()));
  refresh();
}

/** For a token that has been revoked. A tab that has another stays signed in. */
export function forgetToken(token: string): void {
  for (const storage of [sessionStorage, localStorage]) if (storage.getItem(TOKEN) === token) storage.removeItem(TOKEN);
  refresh();
}

function storedToken(): string | null {
  if ((sessionStorage.getItem(SIGNED_OUT) ?? '') !== (localStorage.getItem(SIGNED_OUT) ?? '')) {
    sessionStorage.removeItem(TOKEN);
  }
  return sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);
}

function refresh(): void {
  const token = storedToken();
  if (token !== tokenStore.get()) tokenStore.set(token);
}

addEventListener('storage', refresh);
addEventListener('pageshow', refresh);
