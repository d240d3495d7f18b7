import type { ProfileRequest } from '../core/files/profiles/mod-organizer.ts';
import { wrongCall, type Arguments } from './arguments.ts';
import { codePageOf } from './local-mod.ts';

export interface OpenOptions {
  readonly place: (ProfileRequest & { readonly path: string }) | undefined;
  readonly codePage: number | undefined;
  readonly browser: boolean;
}

export function openOptionsOf(args: Arguments): OpenOptions {
  const path = args.path('mo2');
  const stray = ['profile', 'game-folder'].find((flag) => args.has(flag));
  if (!path && stray) throw wrongCall(`--${stray} goes with --mo2.`);
  const codePage = codePageOf(args);
  const place = path ? { path, profile: args.text('profile'), game: args.path('game-folder'), codePage } : undefined;
  return { place, codePage, browser: !args.has('no-browser') };
}
