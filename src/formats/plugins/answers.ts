import { distributionOf } from '../../core/catalog.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { editorIdOf } from '../../core/forms/catalog.ts';
import { CONDITION_FUNCTIONS } from '../../core/forms/condition-functions.ts';
import { parseIdentifier, type FormKey, type LocalFormId } from '../../core/forms/identifier.ts';
import type { FormRecord, PerkCondition } from '../../core/forms/records.ts';
import type {
  FormDetail,
  FormQuery,
  FormSummary,
  FormUse,
  NamedForm,
  RecordCondition,
} from '../../core/forms/schemas.ts';
import { shortestFloat32 } from '../../core/json/float32.ts';
import { pageFrom, readCursor, type Page, type PageRequest } from '../../core/paging.ts';
import { usesIn } from '../../core/uses.ts';
import { recordOf } from './decode.ts';
import { isLight, isMaster, type Plugin } from './load-order.ts';
import { originOf, type Version } from './origin.ts';
import { recordNamed } from './record-named.ts';
import type { PluginInfo } from './schemas.ts';
import { searchNames, type SearchPosition } from './search.ts';
import { pluginCatalogOf, pluginFilesOf } from './source.ts';

/** Listed with each form that a search finds, and with one form asked for by itself. */
export const MAX_USES_IN_SEARCH = 10;
export const MAX_USES_IN_DETAIL = 1000;

const usesByForm = perSet((set) => {
  const catalog = pluginCatalogOf(set);
  const byForm = new Map<FormKey, FormUse[]>();
  for (const { kind, key, mod, path, line, column, endLine, endColumn, text, role } of usesIn(set)) {
    if (kind !== 'form') continue;
    const written = parseIdentifier(text);
    // Some formats spell a form in their own way, but a FormID's key reads back as that FormID.
    const form = catalog.keyOf(written.key === key ? written : parseIdentifier(key.replace(/^editor:/, '')));
    const uses = byForm.get(form) ?? [];
    byForm.set(form, uses);
    uses.push({ mod, path, line, column, endLine, endColumn, text, role });
  }
  return byForm;
});

/** The forms whose EditorID holds the query, best matches first, or the one form that it names as a FormID. */
export function searchForms(set: ConfigSet, request: FormQuery & PageRequest): Page<FormSummary> {
  const catalog = pluginCatalogOf(set);
  const query = request.query.trim();
  const types = request.types?.length ? new Set(request.types.map((type) => type.toUpperCase())) : undefined;
  const wantedPlugin = request.plugin?.toLowerCase();
  const fits = (type: string, winner: string, origin: string): boolean =>
    (types?.has(type) ?? true) &&
    (wantedPlugin === undefined || wantedPlugin === winner.toLowerCase() || wantedPlugin === origin.toLowerCase());
  const summarise = (record: FormRecord): FormSummary => summaryOf(set, record, MAX_USES_IN_SEARCH);

  const form = catalog.identify(query);
  const named = form.kind === 'local' ? catalog.lookup(form) : undefined;
  if (form.kind === 'local' && named?.status === 'found') {
    return pageFrom(
      fits(named.record.type, named.record.plugin, form.plugin) ? [summarise(named.record)] : [],
      request,
    );
  }

  const accepts = ({ plugin, row }: Version): boolean =>
    fits(plugin.index.typeAt(row), plugin.name, originOf(plugin, plugin.index.formIds[row]!).name);
  const from = request.cursor === undefined ? undefined : (readCursor(request.cursor, 3) as unknown as SearchPosition);
  const items: FormSummary[] = [];
  for (const hit of searchNames(catalog.plugins, query, accepts, from)) {
    if (items.length === request.limit) return { items, total: null, nextCursor: hit.position.join('.') };
    items.push(summarise(recordOf(hit)));
  }
  return { items, total: from ? null : items.length, nextCursor: null };
}

export function describeForm(set: ConfigSet, text: string): FormDetail {
  const catalog = pluginCatalogOf(set);
  const record = recordNamed(catalog, text);
  const { base, race, template, globalValue, conditions } = record;
  const named = (id: string): NamedForm => ({ id, editorId: editorIdOf(catalog, id) ?? null });
  const isSkyrim = catalog.plugin(record.plugin)!.header.game === 'skyrim';
  return {
    ...summaryOf(set, record, MAX_USES_IN_DETAIL),
    versions: catalog.holdersOf(parseIdentifier(record.id) as LocalFormId).map(({ name }) => name),
    keywords: catalog.keywordsOf(record)?.map(named) ?? null,
    distributedKeywords: distributionOf(set)
      .keywordsOf(record)
      .map(({ keyword, mod, path, line, certain }) => ({ keyword, mod, path, line, certain })),
    ...(base && { base: named(base) }),
    ...(race && { race: named(race) }),
    ...(template && { template: named(template) }),
    ...(Number.isFinite(globalValue) && { globalValue: shortestFloat32(globalValue!) }),
    ...(conditions && { conditions: conditions.map((condition) => conditionOf(condition, isSkyrim)) }),
  };
}

/** Those that load come first, in load order. */
export function listPlugins(set: ConfigSet, request: PageRequest): Page<PluginInfo> {
  const plugins = pluginFilesOf(set).map(({ file, index, plugin }): PluginInfo => {
    const position = pluginCatalogOf(set).plugin(file.path)?.position ?? null;
    const status = !index ? 'unread' : !plugin ? 'damaged' : position === null ? 'unlisted' : 'loaded';
    return { name: file.path, mod: file.mod, status, position, contents: plugin ? contentsOf(plugin) : null };
  });
  const last = plugins.length;
  plugins.sort((a, b) => (a.position ?? last) - (b.position ?? last) || (a.name < b.name ? -1 : 1));
  return pageFrom(plugins, request);
}

function summaryOf(set: ConfigSet, { key, id, editorId, type, plugin }: FormRecord, mostUses: number): FormSummary {
  const uses = usesByForm(set).get(key) ?? [];
  const { mod } = pluginCatalogOf(set).plugin(plugin)!;
  return { id, editorId: editorId ?? null, type, plugin, mod, useCount: uses.length, uses: uses.slice(0, mostUses) };
}

function conditionOf(condition: PerkCondition, isSkyrim: boolean): RecordCondition {
  const { args, operator, value, or, swap, runOn, reference } = condition;
  return {
    function: condition.function,
    name: (isSkyrim ? CONDITION_FUNCTIONS.get(condition.function)?.name : undefined) ?? null,
    args: args.map((arg) => (typeof arg !== 'number' || Number.isInteger(arg) ? arg : shown(arg))),
    operator,
    value: typeof value === 'number' ? shown(value) : null,
    global: typeof value === 'string' ? value : null,
    or,
    swap,
    runOn,
    reference: reference ?? null,
  };
}

function shown(float: number): number | null {
  return Number.isFinite(float) ? shortestFloat32(float) : null;
}

function contentsOf(plugin: Plugin): PluginInfo['contents'] {
  const { game, version, author, description, localized, masters } = plugin.header;
  const { totals, types } = plugin.index.summary;
  return {
    game,
    headerVersion: version,
    author,
    description,
    master: isMaster(plugin),
    light: isLight(plugin),
    localized,
    masters: [...masters],
    records: totals.records,
    overrides: totals.overrides,
    deleted: totals.deleted,
    types: types.map(([type, records]) => ({ type, records })),
  };
}
