import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { JsonNode, JsonNumber, JsonString } from '../../../core/json/nodes.ts';
import { builtInEvent, customEvent, EVENTS, type GameEvent } from '../events.ts';
import { PRESET_RULES } from './rule-table.ts';

export interface WrittenEvent {
  readonly event: GameEvent;
  readonly span: Span;
}

/** Without repeats. `value` has a type that `events` accepts. */
export function readEvents(value: JsonNode | undefined, reporter: Reporter): WrittenEvent[] {
  if (value?.kind === 'string') return value.value === '' ? [] : [readCustomEvent(value, reporter)];
  const events = new Map<GameEvent, WrittenEvent>();
  for (const item of value?.kind === 'array' ? (value.items as readonly JsonNumber[]) : []) {
    const event = builtInEvent(item.value);
    if (!event) {
      reporter.add(
        PRESET_RULES['daf-preset-invalid-event'],
        item,
        `There is no event ${item.value}. DAF refuses the file.`,
      );
    } else if (!events.has(event)) events.set(event, { event, span: item });
  }
  return [...events.values()];
}

function readCustomEvent(name: JsonString, reporter: Reporter): WrittenEvent {
  const numbered = /^\d+$/.test(name.value) ? builtInEvent(Number(name.value)) : undefined;
  const meant = numbered ?? EVENTS.find((event) => event.name.toLowerCase() === name.value.toLowerCase());
  if (meant) {
    const message = `DAF takes ${quote(name.value)} for a custom event's name, so the preset does not play on ${meant.name}.`;
    reporter.add(
      PRESET_RULES[numbered ? 'daf-preset-event-as-text' : 'daf-preset-event-name'],
      name,
      message,
      `Write [${meant.id}].`,
    );
  }
  return { event: customEvent(name.value), span: name };
}
