import { WHOLE_FILE, type Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { countOf } from '../../../core/diagnostics/wording.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import {
  describeKind,
  type JsonNode,
  type JsonNumber,
  type JsonObject,
  type JsonString,
} from '../../../core/json/nodes.ts';
import { readDafJson } from '../read-json.ts';
import { FILTER_NAMES, type FilterName } from './filters.ts';
import { KEYS, LAST_PRIORITY, REQUIRED_KEYS, type PresetKey } from './keys.ts';
import { readMembers, type Members } from './members.ts';
import { readEvents, type WrittenEvent } from './read-events.ts';
import { readFilter, type WrittenFilter } from './read-filter.ts';
import { PRESET_RULES } from './rule-table.ts';

/** A preset's text as DAF reads it, before any other file is looked at. What DAF ignores is absent. */
export interface PresetDocument {
  readonly reporter: Reporter;
  readonly span: Span;
  /** Its faults hide which variable files and durations it was meant to name. */
  readonly garbled: boolean;
  /** The values of `events` and `animations` that DAF ignores, and without which it never plays. */
  readonly ignoredEssentials: readonly Span[];
  readonly events: readonly WrittenEvent[];
  readonly animations: readonly JsonString[];
  readonly variables: readonly JsonString[];
  readonly durations: readonly (JsonString | JsonNumber)[];
  readonly priority: number;
  readonly prioritySpan: Span | undefined;
  readonly delay: (Span & { readonly value: boolean | number }) | undefined;
  readonly attachNode: string | undefined;
  readonly filters: readonly WrittenFilter[];
}

export const presetDocumentOf = perContent(readPreset, 30);

function readPreset(bytes: Uint8Array): PresetDocument {
  const { root, reporter } = readDafJson(bytes, 'preset');
  if (root && root.kind !== 'object') {
    const message = `A preset must be an object, but this is ${describeKind(root)}. DAF refuses the file.`;
    reporter.add(PRESET_RULES['daf-preset-not-object'], opening(root), message);
  }
  const object = root?.kind === 'object' ? root : undefined;
  const members: Members = object ? readMembers(object, reporter) : { written: new Map(), accepted: new Map() };
  const { written, accepted } = members;
  if (object) checkRequired(object, members, reporter);

  const itemsOf = <Item extends JsonNode>(key: PresetKey): readonly Item[] => {
    const list = accepted.get(key);
    return list?.kind === 'array' ? (list.items as readonly Item[]) : [];
  };
  const animations = itemsOf<JsonString>('animations');
  for (const key of ['variables', 'durations'] as const) checkLength(key, itemsOf(key), animations.length, reporter);
  if (itemsOf('hide_nodes').length > 0) {
    reporter.add(PRESET_RULES['daf-preset-hide-nodes'], accepted.get('hide_nodes')!, '"hide_nodes" has no effect.');
  }

  const [priority, delay, attachNode] = [accepted.get('priority'), accepted.get('delay'), accepted.get('attach_node')];
  const neverPlays = priority?.kind === 'number' && priority.value > LAST_PRIORITY ? [priority] : [];
  for (const span of neverPlays) {
    const message = `DAF never plays a preset whose priority is ${LAST_PRIORITY + 1}.`;
    reporter.add(PRESET_RULES['daf-preset-priority-never-plays'], span, message);
  }
  const filterOf = (name: FilterName): WrittenFilter[] =>
    itemsOf(name).length > 0 ? [readFilter(name, accepted.get(name)!, itemsOf(name), reporter)] : [];
  return {
    reporter,
    span: object ?? WHOLE_FILE,
    garbled: !object || (['variables', 'durations'] as const).some((key) => written.has(key) && !accepted.has(key)),
    ignoredEssentials: [
      ...REQUIRED_KEYS.flatMap((key) => (accepted.has(key) ? [] : (written.get(key) ?? []))),
      ...neverPlays,
    ],
    events: readEvents(accepted.get('events'), reporter),
    animations,
    variables: itemsOf('variables'),
    durations: itemsOf('durations'),
    priority: priority?.kind === 'number' ? priority.value + 0 : 0,
    prioritySpan: written.get('priority'),
    delay: delay?.kind === 'number' || delay?.kind === 'boolean' ? delay : undefined,
    attachNode: attachNode?.kind === 'string' ? attachNode.value : undefined,
    filters: FILTER_NAMES.flatMap(filterOf),
  };
}

function checkRequired(root: JsonObject, { written, accepted }: Members, reporter: Reporter): void {
  for (const key of REQUIRED_KEYS) {
    const value = accepted.get(key);
    const hint =
      key === 'events' ? 'Say when it plays, as in "events": [5].' : 'Say what plays, as in "animations": ["Take"].';
    if (!written.has(key)) {
      reporter.add(
        PRESET_RULES['daf-preset-missing-key'],
        opening(root),
        `"${key}" is missing, so ${KEYS[key].without}.`,
        hint,
      );
    } else if ((value?.kind === 'array' && value.items.length === 0) || (value?.kind === 'string' && !value.value)) {
      reporter.add(PRESET_RULES['daf-preset-missing-key'], value, `"${key}" is empty, so ${KEYS[key].without}.`, hint);
    }
  }
}

function checkLength(key: PresetKey, items: readonly JsonNode[], animations: number, reporter: Reporter): void {
  if (animations === 0 || items.length <= animations) return;
  const message = `"${key}" has ${items.length} entries for ${countOf(animations, 'animation')}. DAF refuses the file.`;
  reporter.add(
    PRESET_RULES['daf-preset-list-too-long'],
    { start: items[animations]!.start, end: items.at(-1)!.end },
    message,
  );
}

function opening(node: JsonNode): Span {
  return node.kind === 'object' || node.kind === 'array' ? { start: node.start, end: node.start + 1 } : node;
}
