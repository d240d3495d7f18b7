import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { closest } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { describeKind, type JsonNode, type JsonObject } from '../../../core/json/nodes.ts';
import { EVENTS } from '../events.ts';
import { INT32, KEYS, PRESET_KEYS, type KeyFacts, type PresetKey, type ScalarType } from './keys.ts';
import { PRESET_RULES } from './rule-table.ts';

export interface Members {
  /** The first value of each known key. */
  readonly written: ReadonlyMap<PresetKey, JsonNode>;
  /** Those of them that have a type that DAF reads. */
  readonly accepted: ReadonlyMap<PresetKey, JsonNode>;
}

export function readMembers(root: JsonObject, reporter: Reporter): Members {
  const written = new Map<PresetKey, JsonNode>();
  const accepted = new Map<PresetKey, JsonNode>();
  for (const { key, value } of root.members) {
    const name = PRESET_KEYS.find((known) => known === key.value);
    if (!name) {
      if (key.value === '$schema') continue;
      const message = `DAF does not know the key ${quote(key.value)}, and ignores it.`;
      reporter.add(PRESET_RULES['daf-preset-unknown-key'], key, message, () => suggestKey(key.value));
    } else if (written.has(name)) {
      const { line } = reporter.lines.rangeOf(written.get(name)!);
      const message = `"${name}" is already given on line ${line}. DAF uses that one, and ignores this.`;
      reporter.add(PRESET_RULES['daf-preset-repeated-key'], key, message);
    } else {
      written.set(name, value);
      const misfit = misfitOf(name, value);
      if (!misfit) accepted.set(name, value);
      else {
        const { wants, without } = KEYS[name];
        const message = `"${name}" must be ${wants}, but ${misfit.what}. DAF ignores the key, so ${without}.`;
        reporter.add(PRESET_RULES['daf-preset-wrong-type'], misfit.span, message, () =>
          repairOf(name, misfit.span, value),
        );
      }
    }
  }
  return { written, accepted };
}

function suggestKey(written: string): string | undefined {
  const match = closest(written, PRESET_KEYS) ?? (/^perks?$/i.test(written) ? 'conditions' : undefined);
  return match && `Did you mean "${match}"?`;
}

function misfitOf(key: PresetKey, value: JsonNode): { span: JsonNode; what: string } | undefined {
  const { scalars, lists } = KEYS[key];
  if (value.kind !== 'array' || lists.length === 0) {
    return fits(key, value, scalars) ? undefined : { span: value, what: `it is ${describe(value)}` };
  }
  const [first] = value.items;
  const types = lists.find((list) => first && fits(key, first, list)) ?? lists[0]!;
  const odd = value.items.find((item) => !fits(key, item, types));
  if (!odd) return undefined;
  const mixed = lists.some((list) => fits(key, odd, list));
  return { span: odd, what: mixed ? 'it mixes the two' : `it holds ${describe(odd)}` };
}

function fits(key: PresetKey, node: JsonNode, types: readonly ScalarType[]): boolean {
  if (node.kind !== 'number') return types.some((type) => type === node.kind);
  // A FormID is unsigned, and has its own rule.
  return types.includes('integer') && node.integer && (key === 'actors' || isInt32(node.value));
}

function isInt32(value: number): boolean {
  return value >= INT32.minimum && value <= INT32.maximum;
}

function describe(node: JsonNode): string {
  if (node.kind !== 'number') return describeKind(node);
  if (!node.integer) return 'a number with a decimal point or an exponent';
  return isInt32(node.value) ? 'a number' : 'a number that is too large';
}

function repairOf(key: PresetKey, odd: JsonNode, value: Span): string | undefined {
  const { scalars, lists }: KeyFacts = KEYS[key];
  const alone = odd === value;
  const meant = meaningOf(key, odd);
  if (meant === undefined) return undefined;
  const type = typeof meant === 'number' ? 'integer' : (typeof meant as ScalarType);
  const spelled = typeof meant === 'string' ? quote(meant) : String(meant);
  if (alone && scalars.includes(type)) return `Write ${spelled}.`;
  if (!lists.some((list) => list.includes(type))) return undefined;
  if (alone) return `Write [${spelled}].`;
  if (lists.length === 1 || !fits(key, odd, [type])) return `Write ${spelled}.`;
  return `Write every entry as a string, such as ${key === 'actors' ? '"0x14~Skyrim.esm" for 20' : '"WEAP" for 41'}.`;
}

function meaningOf(key: PresetKey, node: JsonNode): string | number | boolean | undefined {
  if (node.kind === 'number') return isInt32(Math.round(node.value)) ? Math.round(node.value) : undefined;
  if (node.kind !== 'string') return undefined;
  if (key !== 'events' && key !== 'priority' && key !== 'delay') return node.value;
  if (/^-?\d{1,9}$/.test(node.value)) return Number(node.value);
  if (key === 'events') return EVENTS.find(({ name }) => name.toLowerCase() === node.value.toLowerCase())?.id;
  return /^(?:true|false)$/i.test(node.value) ? node.value.toLowerCase() === 'true' : undefined;
}
