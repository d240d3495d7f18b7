import type { ConfigSet } from '../../core/config-set.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import { editorIdOf } from '../../core/forms/catalog.ts';
import { parseIdentifier } from '../../core/forms/identifier.ts';
import { pageFrom, type Page, type PageRequest } from '../../core/paging.ts';
import { pluginCatalogOf, type PluginCatalog } from '../plugins/provides.ts';
import { searchAnimation } from './animation-search.ts';
import { checkRaces } from './check.ts';
import { choose, explain } from './choose.ts';
import { draftOf, withDraft } from './draft.ts';
import { hasTarget, keywordsOf, type Entry } from './entry.ts';
import { explainFalseKeywords } from './false-keywords.ts';
import { gameFilesOf } from './game-files.ts';
import { searchGraph } from './graph-search.ts';
import { listOfRace, ownEntriesOf, templateChainOf, type Race, type RaceBook } from './race-book.ts';
import type {
  EntryFilter,
  RaceAnswer,
  RaceInfo,
  RaceRequest,
  SubgraphDraft,
  SubgraphEntry,
  SubgraphRequest,
  SubgraphResolution,
} from './schemas.ts';
import { raceBookOf } from './source.ts';

/** Of one answer: its entries, and all their paths and keywords. */
export const MAX_ANSWER_ENTRIES = 20_000;
export const MAX_ANSWER_ITEMS = 400_000;

export function resolveSubgraph(set: ConfigSet, request: SubgraphRequest): SubgraphResolution {
  const { role, perspective, animation } = request;
  const catalog = pluginCatalogOf(set);
  const { book, race } = findRace(set, request);
  const entries = withinLimit(
    listOfRace(race).filter(({ data }) => data.role === role && data.perspective === perspective),
  );
  const actorKeywords = request.actorKeywords.map((text) => spell(catalog, text));
  const targetKeywords = hasTarget(role) ? request.targetKeywords.map((text) => spell(catalog, text)) : [];
  const choice = choose(entries, { actor: keywordsOf(actorKeywords), target: keywordsOf(targetKeywords) });
  const chosen = choice.status === 'ok' ? choice.best[0] : undefined;
  const search =
    chosen && animation !== undefined ? searchAnimation(chosen.data.paths, animation, gameFilesOf(set)) : null;
  const answer = raceAnswerOf(set, book, race, entries, request.draft);

  const assumptions = answer.absentRaces.map(
    (absent) => `The race ${absent} is not at hand, so its own entries are left out. One of them might match better.`,
  );
  if (!hasTarget(role) && entries.some(({ data }) => data.targetKeywords.length + request.targetKeywords.length > 0)) {
    assumptions.push(`The role ${role} has no target, so target keywords are left out.`);
  }
  const keywords = [...actorKeywords, ...targetKeywords].map((text) => catalog.identify(text));
  assumptions.push(...explainFalseKeywords(catalog, keywords, entries));
  return {
    status: choice.status,
    chosen: chosen ? entryOf(chosen) : null,
    tied: choice.status === 'undetermined' ? choice.best.map(entryOf) : [],
    candidates: choice.verdicts.map((verdict) => ({
      ...entryOf(verdict.entry),
      outcome: verdict.outcome,
      reason: explain(verdict, choice, catalog),
      lackingActorKeywords: [...verdict.lacking.actor.values()],
      lackingTargetKeywords: [...verdict.lacking.target.values()],
    })),
    animationFile: search?.tried.at(-1)?.found?.path ?? null,
    animationSearch: search,
    graphSearch: chosen ? searchGraph(set, chosen.data, animation) : null,
    assumptions,
    ...answer,
  };
}

/** The whole list that the game considers for a race, in its order. */
export function listSubgraphEntries(
  set: ConfigSet,
  request: RaceRequest & EntryFilter & PageRequest,
): Page<SubgraphEntry> & RaceAnswer {
  const { role, perspective } = request;
  const { book, race } = findRace(set, request);
  const entries = listOfRace(race).filter(
    ({ data }) => (!role || data.role === role) && (!perspective || data.perspective === perspective),
  );
  const page = pageFrom(entries, request);
  const items = withinLimit(page.items).map(entryOf);
  return { ...page, items, ...raceAnswerOf(set, book, race, page.items, request.draft) };
}

export function exportSubgraphs(set: ConfigSet, request: RaceRequest): { draft: SubgraphDraft } & RaceAnswer {
  const { book, race } = findRace(set, request);
  const entries = withinLimit([...new Set([...listOfRace(race), ...templateChainOf(race).flatMap(ownEntriesOf)])]);
  return { draft: draftOf(race), ...raceAnswerOf(set, book, race, entries, request.draft) };
}

export function listRaces(set: ConfigSet, request: PageRequest): Page<RaceInfo> {
  const page = pageFrom(raceBookOf(set).races(), request);
  const items = page.items.map(({ id, record, template, addsTo, additions }) => ({
    id,
    editorId: record?.editorId ?? null,
    absent: !record,
    plugin: record?.plugin ?? null,
    mod: record?.mod ?? null,
    playable: record?.playable ?? null,
    template: template?.id ?? null,
    addsTo: addsTo?.id ?? null,
    additions: additions.map((addition) => addition.id),
    ownEntries: record?.entries.length ?? 0,
  }));
  return { ...page, items };
}

function findRace(set: ConfigSet, { race: text, draft }: RaceRequest): { book: RaceBook; race: Race } {
  const catalog = pluginCatalogOf(set);
  const book = draft ? withDraft(raceBookOf(set), draft, (form) => spell(catalog, form)) : raceBookOf(set);
  const form = parseIdentifier(spell(catalog, text));
  // A record of another type may have the race's EditorID too.
  const race =
    book.race(form.key) ??
    book.races().findLast(({ record }) => record?.editorId?.toLowerCase() === text.toLowerCase());
  if (race) return { book, race };
  const meant = catalog.suggest(form, ['RACE']);
  const absent = book.races().flatMap(({ id, record }) => (record ? [] : id));
  const advice =
    book.records.length === 0
      ? ' The source has no Fallout 4 plugin with a race.'
      : meant !== undefined
        ? ` Did you mean ${quote(meant)}?`
        : form.kind !== 'local' && absent.length > 0
          ? ` A race whose plugin is not at hand needs its FormID: ${listOf(absent, 'or')}.`
          : '';
  throw new LoadstoneError(
    'race-not-found',
    `No plugin at hand defines or points to the race ${quote(text)}.${advice}`,
  );
}

function spell(catalog: PluginCatalog, text: string): string {
  const form = catalog.identify(text);
  const found = catalog.lookup(form);
  return found.status === 'found' ? found.record.id : form.kind === 'local' ? catalog.spell(form) : text;
}

function withinLimit(entries: Entry[]): Entry[] {
  const items = entries.reduce(
    (sum, { data }) => sum + data.paths.length + data.actorKeywords.length + data.targetKeywords.length,
    0,
  );
  if (entries.length <= MAX_ANSWER_ENTRIES && items <= MAX_ANSWER_ITEMS) return entries;
  throw new LoadstoneError(
    'limit-exceeded',
    `The answer would hold ${entries.length} entries with ${items} paths and keywords. ` +
      `The limits are ${MAX_ANSWER_ENTRIES} and ${MAX_ANSWER_ITEMS}.`,
  );
}

function entryOf({ holder, number, data }: Entry): SubgraphEntry {
  return {
    plugin: holder.plugin,
    mod: holder.mod,
    race: holder.id,
    number,
    role: data.role,
    perspective: data.perspective,
    behavior: data.behavior,
    paths: [...data.paths],
    actorKeywords: [...data.actorKeywords],
    targetKeywords: [...data.targetKeywords],
  };
}

function raceAnswerOf(
  set: ConfigSet,
  book: RaceBook,
  race: Race,
  entries: readonly Entry[],
  draft: SubgraphDraft | undefined,
): RaceAnswer {
  const catalog = pluginCatalogOf(set);
  const forms = entries.flatMap(({ holder, data }) => [holder.id, ...data.actorKeywords, ...data.targetKeywords]);
  const reporter = draft && checkRaces({ book, catalog, hasAnimationData: () => true }).get(null);
  return {
    race: race.id,
    absentRaces: templateChainOf(race).flatMap(({ id, record }) => (record ? [] : id)),
    names: [...new Set([race.id, ...forms])].flatMap((id) => {
      const editorId = editorIdOf(catalog, id);
      return editorId === undefined ? [] : { id, editorId };
    }),
    diagnostics: reporter?.of({ path: 'draft' }) ?? [],
  };
}
