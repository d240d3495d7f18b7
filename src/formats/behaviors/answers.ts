import { USE_KINDS, type BehaviorName, type NameDefinition, type NameKind } from '../../core/behavior/names.ts';
import { behaviorNamesOf } from '../../core/behavior/source.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { START_OF_FILE } from '../../core/diagnostics/positions.ts';
import type { Use } from '../../core/forms/use.ts';
import { pageFrom, type Page, type PageRequest } from '../../core/paging.ts';
import type { Behavior } from '../../core/schemas.ts';
import { usesIn } from '../../core/uses.ts';
import { builtInNames } from './built-in.ts';
import { animationsOf } from './clips.ts';
import { promisedOf } from './definitions.ts';
import { havokFileIn } from './indexes.ts';
import { namesOf } from './names.ts';
import type { BehaviorNameList, NameEntry, NamePlace, NameQuery } from './schemas.ts';
import { behaviorFilesOf } from './source.ts';
import { DEFINING_ROLE } from './uses.ts';

/** Of each list in an entry of a search. */
export const MAX_LISTED_PLACES = 20;

const KINDS = ['event', 'variable'] as const;

interface Row {
  readonly kind: NameKind;
  readonly key: string;
  readonly name: string;
  readonly known?: BehaviorName;
  readonly uses: Omit<Use, 'kind' | 'key' | 'text'>[];
}

const byKey = (a: { key: string }, b: { key: string }): number => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0);

export function listNames(set: ConfigSet, { behavior }: { behavior?: Behavior }): BehaviorNameList {
  const names = behaviorNamesOf(set, behavior);
  const [events, variables] = KINDS.map((kind) =>
    [...(names.list(kind) ?? [])]
      .map(([key, entry]) => ({ key, entry }))
      .sort(byKey)
      .map(({ entry: { name, type = null, definedBy } }) => ({
        name,
        type,
        definedBy: [...new Map(definedBy.map(({ mod, path }) => [path, { mod, path }])).values()],
      })),
  );
  return {
    events: events!.map(({ name, definedBy }) => ({ name, definedBy })),
    variables: variables!,
    complete: names.complete,
  };
}

/** Names that equal the query, start with it, then hold it. */
export function searchNames(set: ConfigSet, request: NameQuery & PageRequest): Page<NameEntry> & { complete: boolean } {
  const query = request.query.toLowerCase();
  const rankOf = ({ key }: Row): number => (key === query ? 0 : key.startsWith(query) ? 1 : 2);
  const rows = rowsOf(set)
    .filter(({ kind, key }) => (request.kind ?? kind) === kind && key.includes(query))
    .filter(({ kind, key, uses }) => !request.modded || uses.length > 0 || !builtInNames(kind).has(key))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const page = pageFrom(rows, request);
  return { ...page, items: page.items.map((row) => entryOf(set, row)), complete: namesOf(set).complete };
}

/** Every name that is known, promised or used, in order. */
const rowsOf = perSet((set): Row[] => {
  const rows = { event: new Map<string, Row>(), variable: new Map<string, Row>() };
  const rowOf = (kind: NameKind, name: string, known?: BehaviorName): Row => {
    const key = name.toLowerCase();
    if (!rows[kind].has(key)) rows[kind].set(key, { kind, key, name, known, uses: [] });
    return rows[kind].get(key)!;
  };
  for (const kind of KINDS) for (const known of namesOf(set).list(kind)!.values()) rowOf(kind, known.name, known);
  for (const { kind, name } of promisedOf(set)) rowOf(kind, name);
  for (const use of usesIn(set)) {
    const kind = KINDS.find((each) => USE_KINDS[each] === use.kind);
    if (kind && use.role !== DEFINING_ROLE) rowOf(kind, use.text).uses.push(use);
  }
  for (const file of behaviorFilesOf(set).havokFiles) {
    if (!/^meshes\/(?:OpenAnimationReplacer\/[^/]+\/[^/]+\/)?actors\/character\//i.test(file.path)) continue;
    const sent = (havokFileIn(file)?.animation?.annotations ?? []).map(([, text]) => {
      // A name may hold dots itself, so a payload is cut off only where the whole is no name.
      const key = text.toLowerCase();
      return rows.event.get(key) ?? rows.event.get(key.split('.', 1)[0]!);
    });
    for (const row of new Set(sent))
      row?.uses.push({ role: 'annotation', mod: file.mod, path: file.path, ...START_OF_FILE });
  }
  return [...rows.event.values(), ...rows.variable.values()].sort(byKey);
});

function entryOf(set: ConfigSet, { kind, key, name, known, uses }: Row): NameEntry {
  const placeOf = ({ mod, path, line, column, endLine, endColumn, role }: Row['uses'][number]): NamePlace => ({
    mod,
    path,
    line,
    column,
    endLine,
    endColumn,
    role,
  });
  const placesOf = (definitions: readonly NameDefinition[]): NamePlace[] =>
    definitions
      .slice(0, MAX_LISTED_PLACES)
      .map((definition) => ({ ...placeOf({ ...definition, role: definition.by }), entry: definition.entry }));
  return {
    kind,
    name,
    exists: known !== undefined,
    builtIn: builtInNames(kind).has(key),
    type: known?.type ?? null,
    value: known?.value ?? null,
    animations: kind === 'event' ? animationsOf(set, name).slice(0, MAX_LISTED_PLACES) : [],
    definedBy: placesOf(known?.definedBy ?? []),
    promisedBy: placesOf(namesOf(set).promisesOf(kind, name)),
    usedBy: uses.slice(0, MAX_LISTED_PLACES).map(placeOf),
    definitions: known?.definedBy.length ?? 0,
    uses: uses.length,
  };
}
