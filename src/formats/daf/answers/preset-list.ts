import type { ConfigSet } from '../../../core/config-set.ts';
import { pageFrom, type Page, type PageRequest } from '../../../core/paging.ts';
import type { Filter, Preset } from '../config.ts';
import { eventKey, EVENTS } from '../events.ts';
import type { LinkedPreset } from '../load.ts';
import { FILTER_NAMES } from '../presets/filters.ts';
import { delayOf } from '../presets/rules/sensible-timing.ts';
import { explainBreak } from '../simulation/explain.ts';
import type { EventChoice, EventInUse, PresetSummary } from '../simulation/schemas.ts';
import { describeEvent } from '../simulation/simulate.ts';
import { loadedDafOf } from '../source.ts';
import { chosenEvent } from './simulate.ts';

/** Values listed for one filter of one event. */
export const MAX_LISTED_VALUES = 100;

/** In load order, with those that do not load. */
export function listPresets(set: ConfigSet, request: PageRequest & EventChoice): Page<PresetSummary> {
  const wanted = (request.event ?? request.customEvent) === undefined ? undefined : eventKey(chosenEvent(request));
  const presets = loadedDafOf(set).linkedPresets.filter(
    ({ document }) => wanted === undefined || document.events.some(({ event }) => eventKey(event) === wanted),
  );
  const page = pageFrom(presets, request);
  return { ...page, items: page.items.map(summaryOf) };
}

/** The built-in events by number, then the custom ones by name. */
export function listEventsInUse(set: ConfigSet, request: PageRequest): Page<EventInUse> {
  const { presetsByEvent } = loadedDafOf(set);
  const custom = [...presetsByEvent.values()].map(([first]) => first!.events[0]!).filter(({ id }) => id === null);
  const builtIn = EVENTS.filter((event) => presetsByEvent.has(eventKey(event)));
  const events = [...builtIn, ...custom.sort((a, b) => (a.name < b.name ? -1 : 1))];
  const page = pageFrom(events, request);
  const items = page.items.map((event) => {
    const presets = presetsByEvent.get(eventKey(event))!;
    return { event: describeEvent(event), presets: presets.length, filters: filterValuesOf(presets) };
  });
  return { ...page, items };
}

function filterValuesOf(presets: readonly Preset[]): EventInUse['filters'] {
  const filters = presets.flatMap((preset) => preset.filters);
  return FILTER_NAMES.flatMap((filter) => {
    const values = firstValuesOf(
      filters.filter(({ name }) => name === filter),
      MAX_LISTED_VALUES + 1,
    );
    const complete = values.length <= MAX_LISTED_VALUES;
    return values.length > 0 ? [{ filter, values: values.slice(0, MAX_LISTED_VALUES), complete }] : [];
  });
}

function firstValuesOf(filters: readonly Filter[], most: number): string[] {
  const found = new Map<string, string>();
  for (const { values } of filters.flatMap(({ include, exclude }) => [...include, ...exclude])) {
    for (const { key, text } of values.values()) {
      if (found.size === most) break;
      if (!found.has(key)) found.set(key, text);
    }
  }
  return [...found.values()];
}

function summaryOf({ file, document, steps, causes }: LinkedPreset): PresetSummary {
  const events = document.events.map(({ event }) => event);
  return {
    mod: file.mod,
    path: file.path,
    priority: document.priority,
    loaded: causes.length === 0,
    reason: causes[0] ? explainBreak(causes[0]) : null,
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
