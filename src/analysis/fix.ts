import { LRUCache } from 'lru-cache';
import { perSet, type ConfigSet } from '../core/config-set.ts';
import { nameOfFile } from '../core/conflicts/file-name.ts';
import type { Finding, InvolvedFile } from '../core/conflicts/finding.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { listOf, quote } from '../core/diagnostics/wording.ts';
import { foldPath, sha256Of } from '../core/files/mod-file.ts';
import { changesOf, differencesOf } from './changes.ts';
import { kindNamed, kindNames } from './kinds.ts';
import { requireFinding } from './list.ts';
import { partyOf } from './present.ts';
import type { ConflictFix } from './schemas.ts';

export interface FixQuery {
  readonly id: string;
  /** A party's path, or its mod where that tells the two apart. A finding with one party needs none. */
  readonly winner?: string;
}

/** A curator looks at a fix, then downloads it: both must be the same one, and the second need not wait. */
const recentFixesOf = perSet(() => new LRUCache<string, ConflictFix>({ max: 16 }));

/** An override mod that lets the chosen party win, and what else it changes. */
export function fixConflict(set: ConfigSet, query: FixQuery): ConflictFix {
  const finding = requireFinding(set, query.id);
  const winner = chosenWinner(finding, query.winner);
  const key = `${query.id} ${foldPath(winner.path)}`;
  let fix = recentFixesOf(set).get(key);
  if (!fix) {
    fix = { name: `loadstone-fix-${sha256Of(key).slice(0, 8)}`, finding: query.id, ...fixFor(set, finding, winner) };
    recentFixesOf(set).set(key, fix);
  }
  return fix;
}

function fixFor(set: ConfigSet, finding: Finding, winner: InvolvedFile): Omit<ConflictFix, 'name' | 'finding'> {
  const fix = kindNamed(finding.kind).fix?.(set, finding, winner);
  if (!fix) throw new LoadstoneError('no-fix', `No change of priorities lets ${nameOfFile(winner)} win.`);
  // That the override mod overwrites the files that it changes is its whole purpose.
  const kinds = kindNames().filter((kind) => kind !== 'file-overwrite');
  const differences = differencesOf(set, fix.fixed, kinds);
  const changed = differences.changed.filter(({ sameCertainty }) => !sameCertainty);
  return {
    winner: partyOf(winner),
    message: fix.message,
    edits: fix.edits.map(({ file, from, to }) => ({ ...partyOf(file), from, to })),
    files: fix.files.map(({ path, bytes }) => ({ path, base64: Buffer.from(bytes).toString('base64') })),
    witness: fix.witness,
    effects: changesOf({ ...differences, changed }, {}),
  };
}

function chosenWinner(finding: Finding, choice: string | undefined): InvolvedFile {
  const { winners = [], message } = finding.describe();
  if (winners.length === 0) {
    throw new LoadstoneError('no-fix', `A change of priorities cannot settle this finding. ${message}`);
  }
  const path = choice === undefined ? undefined : foldPath(choice.replaceAll('\\', '/'));
  const chosen = winners.filter((file) => path === undefined || foldPath(file.path) === path || file.mod === choice);
  if (chosen.length === 1) return chosen[0]!;
  const problem =
    choice === undefined ? 'Choose who should win' : `${quote(choice)} does not pick a party that can win`;
  const paths = listOf(
    winners.map(({ path }) => JSON.stringify(path)),
    'or',
  );
  throw new LoadstoneError('invalid-request', `${problem}: give ${paths} as the winner.`);
}
