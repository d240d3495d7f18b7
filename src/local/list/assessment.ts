import { changesOf, differencesOf, type Differences } from '../../analysis/changes.ts';
import { healthOf, mattersOf, type Matter } from '../../analysis/health.ts';
import { kindNamed, listedKinds } from '../../analysis/kinds.ts';
import type { Reviews } from '../../analysis/reviews.ts';
import { validate } from '../../core/check/validate.ts';
import { describeCoverage } from '../../core/check/wording.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import type { Finding } from '../../core/conflicts/finding.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { isFixName } from '../../core/files/profiles/fix-record.ts';
import type { Health, ListChange, Progress } from '../protocol.ts';

/** Of each list in a change. */
const SHOWN_CHANGES = 20;

export type Assessment = Pick<Health, 'sections' | 'cutShort' | 'accepted' | 'coverage'>;

/** The work that comes next, and what has been found before it. */
export interface Step extends Progress {
  readonly soFar?: () => Assessment;
}

export const validationOf = perSet((set) => validate(set));

/** Errors first, then the mods' own files, and last the kinds that need the solver. */
export function* assess(set: ConfigSet, reviews: Reviews): Generator<Step, Assessment> {
  const kinds = listedKinds(undefined);
  const isError = (kind: string): boolean => kindNamed(kind).severity === 'error';
  const work = [...kinds.filter(isError), null, ...kinds.filter((kind) => !isError(kind))];
  let matters: Matter[] = [];
  let diagnostics: readonly Diagnostic[] = [];
  const found = { cutShort: [] as string[], accepted: 0, coverage: null as string | null };
  const soFar = (): Assessment => ({ ...found, sections: healthOf(matters, diagnostics) });

  for (const [done, kind] of work.entries()) {
    const label = kind === null ? 'Checking each mod’s own files' : `Looking for: ${kindNamed(kind).title}`;
    yield { label, done, total: work.length, soFar };
    if (kind === null) {
      diagnostics = validationOf(set).diagnostics;
      found.coverage = `${describeCoverage(validationOf(set).coverage)}.`;
      continue;
    }
    const ofKind = mattersOf(set, kind, reviews);
    matters = matters.concat(ofKind.matters.filter(({ first }) => isNews(first)));
    if (!ofKind.exact) found.cutShort.push(kindNamed(kind).title);
    found.accepted += [...reviews.findingsIn(set, kind)].length;
  }
  return soFar();
}

export function* compare(
  before: ConfigSet,
  after: ConfigSet,
): Generator<Step, Pick<ListChange, 'mods' | 'conflicts' | 'problems'>> {
  const kinds = listedKinds(undefined);
  const parts: Differences[] = [];
  for (const [done, kind] of kinds.entries()) {
    yield { label: 'Comparing with how it was', done, total: kinds.length };
    parts.push(differencesOf(before, after, [kind]));
  }
  const differences = {
    appeared: parts.flatMap(({ appeared }) => appeared.filter(isNews)),
    vanished: parts.flatMap(({ vanished }) => vanished.filter(isNews)),
    changed: parts.flatMap(({ changed }) => changed),
    exact: parts.every(({ exact }) => exact),
  };
  return {
    mods: modChangesOf(before, after),
    conflicts: changesOf(differences, { limit: SHOWN_CHANGES }),
    problems: { appeared: problemsOnlyIn(after, before), vanished: problemsOnlyIn(before, after) },
  };
}

/** That a fix overwrites the files that it changes is its whole purpose. */
function isNews({ kind, parties }: Finding): boolean {
  return kind !== 'file-overwrite' || !isFixName(parties[0]!.mod ?? '');
}

function modChangesOf(...sets: [before: ConfigSet, after: ConfigSet]): ListChange['mods'] {
  const [before, after] = sets.map(({ tree }) => new Map(tree.layers.map(({ mod, files }) => [mod!, files])));
  return {
    added: [...after!.keys()].filter((mod) => !before!.has(mod)),
    removed: [...before!.keys()].filter((mod) => !after!.has(mod)),
    changed: [...after!.keys()].filter((mod) => before!.has(mod) && before!.get(mod) !== after!.get(mod)),
  };
}

/** A problem stays the same one when an edit moves it to another line. */
function problemsOnlyIn(set: ConfigSet, other: ConfigSet): ListChange['problems']['appeared'] {
  const keyOf = ({ mod, path, code, message }: Diagnostic): string => JSON.stringify([mod, path, code, message]);
  const known = new Set(validationOf(other).diagnostics.map(keyOf));
  const own = validationOf(set).diagnostics.filter((found) => found.severity !== 'info' && !known.has(keyOf(found)));
  return { first: own.slice(0, SHOWN_CHANGES), count: own.length };
}
