import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { describeKind, type JsonMember, type JsonNode, type JsonString } from '../../../core/json/nodes.ts';
import type { Argument, Component } from '../conditions/arguments.ts';
import type { Condition } from '../conditions/condition.ts';
import { ALL_NAMES, conditionNamed, OLD_TARGET_NAMES, type NamedCondition } from '../conditions/names.ts';
import { MAX_CONDITION_DEPTH } from '../limits.ts';
import { RULES } from '../rules.ts';
import { ComponentReader, spanOf } from './components.ts';
import { Keys } from './keys.ts';
import { readAvailability } from './requirement.ts';

/** Components whose default is seldom what was meant. */
const NEEDED_NUMBERS = new Set(['Numeric value', 'Value A', 'Value B', 'Type']);

/** Reads the lists of conditions of one JSON file. */
export class ConditionReader {
  readonly #reporter: Reporter;
  readonly #text: string;
  #count = 0;

  constructor(reporter: Reporter, text: string) {
    this.#reporter = reporter;
    this.#text = text;
  }

  /** @param active No condition around these is disabled. */
  list(items: readonly JsonNode[] | undefined, depth = 1, active = true): Condition[] {
    if (items?.[0] && depth > MAX_CONDITION_DEPTH) {
      const { start } = items[0];
      const message = `Conditions are nested more than ${MAX_CONDITION_DEPTH} deep here, which Loadstone does not read.`;
      this.#reporter.add(RULES['oar-too-deep'], { start, end: start + 1 }, message);
      return [];
    }
    return (items ?? []).map((item) => this.#read(item, depth, active));
  }

  #read(node: JsonNode, depth: number, active: boolean): Condition {
    const reporter = this.#reporter;
    if (node.kind !== 'object') {
      const message = `A condition must be an object, but this is ${describeKind(node)}, so it is always false.`;
      reporter.add(RULES['oar-condition-unknown'], node, message, 'Write {"condition": "IsFemale"}.');
      return this.#blank('', node);
    }
    const keys = new Keys(node, reporter);
    const name = keys.any('condition');
    if (name?.kind !== 'string') {
      const span = name ?? keys.misspellingOf('condition')?.key ?? keys.opening;
      const message = 'This entry has no "condition" that is a string, so it is always false.';
      reporter.add(RULES['oar-condition-unknown'], span, message, 'Give its name, as in "condition": "IsFemale".');
      return this.#blank('', span);
    }
    const blank = this.#blank(name.value, name);
    const { needs, essential } = readAvailability(keys);
    const negated = keys.get('negated', 'boolean')?.value ?? false;
    const disabled = keys.get('disabled', 'boolean')?.value ?? false;
    const enabled = active && !disabled;
    if (needs !== undefined) {
      const message = `${quote(name.value)} needs ${quote(needs)}. Files do not tell whether that is installed, or what it does.`;
      if (enabled) reporter.add(RULES['oar-condition-unchecked'], name, message);
      return {
        ...blank,
        negated,
        disabled,
        essential,
        requirement: { name: needs, settings: this.#settings(keys.rest()) },
      };
    }
    if (OLD_TARGET_NAMES.has(name.value)) return this.#oldTarget(keys, name, { ...blank, disabled }, negated, enabled);
    const named = conditionNamed(name.value);
    if (!named) {
      this.#reportUnknown(name, essential, enabled, negated);
      return essential === 0 ? blank : { ...blank, negated, disabled, essential };
    }
    const { args, faulty } = this.#arguments(keys, name, named, enabled);
    const holdsOthers = named.type.components.some(({ type }) => type === 'multi');
    const items = holdsOthers ? keys.conditions('Conditions') : undefined;
    // A list under the wrong key, or of the wrong type, has been reported.
    const lost = holdsOthers && !items && node.members.some(({ key }) => key.value.toLowerCase() === 'conditions');
    const children = this.list(items, depth + 1, enabled);
    keys.reportUnknown(named.type.name);
    return { ...blank, type: named.type, args, children, negated, disabled, faulty: faulty || lost };
  }

  #arguments(
    keys: Keys,
    name: JsonString,
    { type, defaults }: NamedCondition,
    enabled: boolean,
    keyOf = ({ key }: Component): string => key,
  ): { args: Record<string, Argument>; faulty: boolean } {
    const reader = new ComponentReader(keys);
    const args: Record<string, Argument> = {};
    const lacking: string[] = [];
    for (const component of type.components) {
      if (component.type === 'multi') continue;
      const key = keyOf(component);
      args[component.key] = reader.read({ ...component, key }, defaults[component.key]);
      const unset = NEEDED_NUMBERS.has(key) ? keys.any(key) === undefined : args[component.key] === undefined;
      if (unset) lacking.push(key);
    }
    if (type.name === 'Random') readOldBounds(keys, args);
    // A widely used converter from DAR writes this on conditions that only ever test for equality.
    keys.allow('Comparison', '==');
    if (lacking.length === 0 || reader.faulty) return { args, faulty: reader.faulty };
    if (name.value === 'IsEquippedShout' && keys.any('Shout')) {
      const message = 'OAR 3.0.1 reads IsEquippedShout as IsEquippedPower, which has no "Shout", so no shout matches.';
      const hint = 'Write IsEquippedPower, with the form under "Power".';
      if (enabled) this.#reporter.add(RULES['oar-condition-constant'], name, message, hint);
    } else if (enabled) {
      const key = lacking[0]!;
      const message = `${name.value} is given no ${quote(key)}, so OAR ${NEEDED_NUMBERS.has(key) ? 'uses 0' : 'has nothing to match'}.`;
      this.#reporter.add(RULES['oar-component-missing'], name, message);
    }
    return { args, faulty: true };
  }

  /** `CurrentTarget` and its like. */
  #oldTarget(keys: Keys, name: JsonString, outer: Condition, negated: boolean, enabled: boolean): Condition {
    const byBase = name.value === 'CurrentTarget' && keys.get('Base', 'boolean')?.value;
    const inner = conditionNamed(byBase ? 'IsActorBase' : OLD_TARGET_NAMES.get(name.value)!)!;
    const target = conditionNamed('TARGET')!;
    const child = {
      ...this.#blank(name.value, name),
      type: inner.type,
      negated,
      ...this.#arguments(keys, name, inner, enabled, ({ key }) => (byBase ? 'Form' : key)),
    };
    const own = this.#arguments(keys, name, target, enabled);
    keys.reportUnknown(name.value);
    return { ...outer, type: target.type, children: [child], ...own };
  }

  #reportUnknown(name: JsonString, essential: number, enabled: boolean, negated: boolean): void {
    const hint = (): string | undefined => didYouMean(name.value, ALL_NAMES);
    const clause = `OAR has no condition ${quote(name.value)}`;
    if (essential === 0) {
      this.#reporter.add(
        RULES['oar-condition-unknown'],
        name,
        `${clause}, so this is always false, even if it is negated or disabled.`,
        hint,
      );
    } else if (enabled) {
      const message = `${clause}, and this one is not essential, so it is always ${(essential === 1) !== negated}.`;
      this.#reporter.add(RULES['oar-condition-constant'], name, message, hint);
    }
  }

  #settings(members: readonly JsonMember[]): string {
    const written = members.map(({ key, value }) => this.#text.slice(key.start, value.end));
    const tight = written.map(tighten).sort();
    return tight.length > 0 ? `{${tight.join(',')}}` : '';
  }

  /** A condition that is always false. */
  #blank(name: string, span: Span): Condition {
    return unavailable(name, spanOf(span), this.#reporter.lines.rangeOf(span).line, ++this.#count);
  }
}

/** JSON without blanks between tokens, so that layout makes no difference. */
export function tighten(json: string): string {
  let inString = false;
  return json.replace(/\\.|"|\s+/g, (token) => {
    if (token === '"') inString = !inString;
    return inString ? token : token.trim();
  });
}

export function unavailable(name: string, span: Span, line: number, ordinal: number): Condition {
  return {
    name,
    span,
    line,
    ordinal,
    type: undefined,
    args: {},
    children: [],
    negated: false,
    disabled: false,
    essential: 0,
    requirement: undefined,
    faulty: true,
  };
}

/** Before OAR 2.3.0, a Random had its bounds under one key. */
function readOldBounds(keys: Keys, args: Record<string, Argument>): void {
  const node = keys.get('Random value', 'object');
  if (!node) return;
  const bounds = new Keys(node, keys.reporter);
  for (const [key, component] of Object.entries({ min: 'Minimum random value', max: 'Maximum random value' })) {
    const bound = bounds.get(key, 'number');
    if (bound) args[component] = { kind: 'number', value: Math.fround(bound.value) };
  }
  bounds.reportUnknown('"Random value"');
}
