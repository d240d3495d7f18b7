import { fixConflict } from '../analysis/fix.ts';
import { getConflict } from '../analysis/list.ts';
import type { Conflict, ConflictFix } from '../analysis/schemas.ts';
import type { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { countOf, quote } from '../core/diagnostics/wording.ts';
import { installFix } from '../core/files/profiles/fix-mods.ts';
import type { Profile } from '../core/files/profiles/mod-organizer.ts';
import { writeFiles } from '../core/files/write-files.ts';
import type { Arguments } from './arguments.ts';
import { nameOf } from './conflict-text.ts';
import { print, printJson, styled, type Line } from './terminal.ts';

/** Shows the override mod that settles a finding, and writes or installs it if asked to. */
export async function writeFix(
  set: ConfigSet,
  profile: Profile | undefined,
  args: Arguments,
  json: boolean,
): Promise<number> {
  const id = args.required('fix');
  const { parties } = findingOf(set, id);
  const written = args.text('winner');
  const numbered = /^\d$/.test(written ?? '') ? parties[Number(written) - 1] : undefined;
  const fix = fixConflict(set, { id, winner: numbered?.path ?? written });
  const files = fix.files.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') }));

  const out = args.path('out');
  let result = `Nothing was written. Add --out FOLDER or --out FILE.zip${profile ? ', or --install' : ''}.`;
  if (out !== undefined) {
    await writeFiles(out, files, 'Choose another --out.');
    result = `Wrote ${out}. Install it with your mod manager, and let it win over every other mod.`;
  } else if (profile && args.has('install')) {
    await installFix(profile, set.tree, fix);
    result = `Installed ${fix.name} last in the profile ${profile.name}. Untick it in Mod Organizer to undo this.`;
  }
  if (json) printJson(fix);
  else print([...linesOf(fix), '', styled(result, 'bold')]);
  return 0;
}

function findingOf(set: ConfigSet, id: string): Conflict {
  try {
    return getConflict(set, { id });
  } catch (error) {
    if (!(error instanceof LoadstoneError) || error.code !== 'finding-not-found') throw error;
    const advice = 'Run the command without --fix: a finding that can be settled shows what to add.';
    throw new LoadstoneError(error.code, `These mods have no finding ${quote(id)}. ${advice}`);
  }
}

function linesOf({ winner, edits, effects: { appeared, appearedCount, vanishedCount } }: ConflictFix): Line[] {
  return [
    `The fix lets ${nameOf(winner)} win. It changes these priorities, and nothing else:`,
    ...edits.map((edit) => `  ${nameOf(edit)}, from ${edit.from} to ${edit.to}`),
    `With it, ${countOf(vanishedCount, 'finding goes', 'findings go')} and ${countOf(appearedCount, 'appears', 'appear')}.`,
    ...appeared.map(({ severity, kind, message }) => `  ${severity}[${kind}]: ${message}`),
  ];
}
