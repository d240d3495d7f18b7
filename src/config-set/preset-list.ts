import { eventKey } from '../daf/events.ts';
import type { LinkedPreset } from '../daf/load.ts';
import { delayOf } from '../daf/presets/rules/sensible-timing.ts';
import type { EventChoice, PresetSummary } from '../daf/simulation/schemas.ts';
import { LoadstoneError } from '../diagnostics/errors.ts';
import type { ConfigSet } from './config-set.ts';
import { loadedDafOf } from './daf.ts';
import { chosenEvent } from './simulate.ts';

export interface PresetListRequest extends EventChoice {
  readonly limit: number;
  readonly cursor?: string | undefined;
}

export interface PresetList {
  readonly items: PresetSummary[];
  readonly total: number;
  readonly nextCursor: string | null;
}

/** In load order, with those that do not load. The cursor is the path of the page's first preset. */
export function listPresets(set: ConfigSet, { limit, cursor, ...choice }: PresetListRequest): PresetList {
  const wanted = (choice.event ?? choice.customEvent) === undefined ? undefined : eventKey(chosenEvent(choice));
  const all = loadedDafOf(set).linkedPresets.filter(
    ({ document }) => wanted === undefined || document.events.some(({ event }) => eventKey(event) === wanted),
  );
  const start = cursor === undefined ? 0 : all.findIndex(({ file }) => file.path === cursor);
  if (start < 0) throw new LoadstoneError('invalid-cursor', 'The cursor is not one that this list gave.');
  const items = all.slice(start, start + limit).map(summaryOf);
  return { items, total: all.length, nextCursor: all[start + limit]?.file.path ?? null };
}

function summaryOf({ file, document, steps, causes }: LinkedPreset): PresetSummary {
  const events = document.events.map(({ event }) => event);
  return {
    mod: file.mod,
    path: file.path,
    priority: document.priority,
    loaded: causes.length === 0,
    reason: causes[0]?.diagnostic.message ?? null,
    events: events.flatMap(({ id }) => id ?? []),
    customEvent: events.find(({ id }) => id === null)?.name ?? null,
    delayMs: delayOf(document),
    steps: steps.map(({ animation, variables, duration }) => ({
      animation,
      variables: variables?.name ?? null,
      durationMs: typeof duration === 'number' ? duration : null,
      duration: typeof duration === 'string' ? duration : null,
    })),
    filters: document.filters.map(({ name, items }) => ({
      filter: name,
      include: items.filter(({ excluded }) => !excluded).map(({ text }) => text),
      exclude: items.filter(({ excluded }) => excluded).map(({ text }) => text),
    })),
  };
}
