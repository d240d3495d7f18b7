import type { RelatedPlace } from '../diagnostics/schemas.ts';
import { closest, isOneEditFrom } from '../diagnostics/suggest.ts';
import { quote } from '../diagnostics/wording.ts';
import type { GraphType } from '../snapshot/schemas.ts';
import { nameOfType, type BehaviorName, type BehaviorNames, type NameKind } from './names.ts';

/** Among shorter names, one edit as often leads to another real name. */
const NEAR_MISS_LENGTH = 8;
const MAX_RELATED = 5;
/** Of names that share a half. Real ones come to a few hundred. */
const MAX_COMPARED = 1000;

const NOUNS = { event: 'animation event', variable: 'graph variable' } as const;

/** What is wrong with a use of a name. Each format has its own rules for these, and adds what the game then does. */
export interface NameFault {
  /** `missing`: the names are complete. Where they are not, `near-miss` is one edit from a known name, and `unknown` is not. */
  readonly kind: 'other-type' | 'missing' | 'near-miss' | 'unknown';
  /** A sentence without its full stop. */
  readonly clause: string;
  /** The name itself if its type is wrong, or the one that a near miss was meant to be. */
  readonly known?: BehaviorName;
  /** For `Reporter.add`: a "did you mean", if there is one. */
  readonly hint: () => string | undefined;
  /** For `Reporter.add`: the lines that define `known`. */
  readonly related: readonly RelatedPlace[];
}

/**
 * Undefined if the use is right, or cannot be judged. Names ignore case, and are never trimmed.
 * @param type What a variable is used as. Leave it out where any type will do.
 */
export function judgeName(names: BehaviorNames, kind: NameKind, name: string, type?: GraphType): NameFault | undefined {
  const list = names.list(kind);
  if (!list) return undefined;
  const found = list.get(name.toLowerCase());
  if (found) {
    if (type === undefined || found.type === undefined || found.type === type) return undefined;
    const clause = `${quote(name)} is ${nameOfType(found.type)} in the behaviour, not ${nameOfType(type)}`;
    return { kind: 'other-type', clause, known: found, hint: () => undefined, related: placesDefining(found) };
  }
  const subject = `${NOUNS[kind]} ${quote(name)}`;
  const promises = names.promisesOf(kind, name);
  if (promises.length > 0) {
    const hint = (): string =>
      `${quote(promises[0]!.path)} adds it: run Pandora or Nemesis again, with that mod ticked.`;
    return {
      kind: 'missing',
      clause: `The behaviour has no ${subject}`,
      hint,
      related: placesDefining({ name, definedBy: promises }),
    };
  }
  const known = nearMissOf(name.toLowerCase(), list);
  const related = known ? placesDefining(known) : [];
  const hint = (): string | undefined => {
    const meant = known ?? (names.complete ? list.get(closest(name, list.keys()) ?? '') : undefined);
    return meant?.name ? `Did you mean ${quote(meant.name)}?` : undefined;
  };
  if (names.complete) return { kind: 'missing', clause: `The behaviour has no ${subject}`, known, hint, related };
  const clause = `Neither the game nor a behaviour file here has the ${subject}`;
  return { kind: known ? 'near-miss' : 'unknown', clause, known, hint, related };
}

export function placesDefining({ name, definedBy }: BehaviorName): RelatedPlace[] {
  return definedBy.slice(0, MAX_RELATED).map(({ path, line, column, endLine, endColumn, mod, entry, type }) => ({
    path,
    line,
    column,
    endLine,
    endColumn,
    ...(mod !== null && { mod }),
    message: `${quote(name)} is defined ${entry ? `in ${entry}` : 'here'}${type === undefined ? '' : `, as ${nameOfType(type)}`}.`,
  }));
}

type NameList = ReadonlyMap<string, BehaviorName>;

const halvesByList = new WeakMap<NameList, Map<string, string[]>>();

/** One edit leaves either the start or the end of a name as it was, so only names that share one are compared. */
function nearMissOf(key: string, list: NameList): BehaviorName | undefined {
  if (key.length < NEAR_MISS_LENGTH) return undefined;
  let byHalf = halvesByList.get(list);
  if (!byHalf) {
    halvesByList.set(list, (byHalf = new Map<string, string[]>()));
    for (const known of list.keys()) {
      for (const half of halvesOf(known, known.length)) if (!byHalf.get(half)?.push(known)) byHalf.set(half, [known]);
    }
  }
  const near = [key.length + 1, key.length, key.length - 1]
    .flatMap((length) => halvesOf(key, length))
    .flatMap((half) => byHalf.get(half)?.slice(0, MAX_COMPARED) ?? [])
    .filter((known) => isOneEditFrom(key, known))
    .map((known) => list.get(known)!);
  return near.find(({ builtIn }) => !builtIn) ?? near[0];
}

/** They leave out the middle, where a swap would touch both. */
function halvesOf(name: string, length: number): string[] {
  const half = Math.max((length - 1) >> 1, 1);
  return [`${length}<${name.slice(0, half)}`, `${length}>${name.slice(-half)}`];
}
