import { wrongCall, type Arguments } from '../arguments.ts';
import type { Host } from '../command-table.ts';
import { codePageOf } from '../local-mod.ts';

export async function run(args: Arguments, host: Host): Promise<number> {
  const path = args.path('mo2');
  const stray = ['profile', 'game-folder'].find((flag) => args.has(flag));
  if (!path && stray) throw wrongCall(`--${stray} goes with --mo2.`);
  const codePage = codePageOf(args);
  const place = path ? { path, profile: args.text('profile'), game: args.path('game-folder'), codePage } : undefined;
  await host.open({ place, codePage, browser: !args.has('no-browser') });
  return 0;
}
