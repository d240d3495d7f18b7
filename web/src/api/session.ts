import { createStore } from '../ui/store.ts';

const KEY = 'loadstone.token';

/** The bearer token, or null when signed out. */
export const tokenStore = createStore(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));

/** Unless it is to be remembered, the token goes when the tab closes. */
export function signIn(token: string, remember: boolean): void {
  (remember ? localStorage : sessionStorage).setItem(KEY, token);
  tokenStore.set(token);
}

export function signOut(): void {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
  tokenStore.set(null);
}
