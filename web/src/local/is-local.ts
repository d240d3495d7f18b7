import { signIn } from '../api/session.ts';

/** Whether `loadstone open` serves this page: it then shows one list on this computer, and no registry. */
export const IS_LOCAL = document.querySelector<HTMLMetaElement>('meta[name=serving-command]')?.content === 'open';

/** Moves this start's secret from the address to the storage of this port, where other tabs find it. */
export function takeSecret(): void {
  const secret = new URLSearchParams(location.hash.slice(1)).get('secret');
  if (!secret) return;
  history.replaceState(null, '', location.pathname + location.search);
  signIn(secret, true);
}
