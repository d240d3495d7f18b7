// Turns the conditions of a file into tests, for one source.
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { startOf } from '../../../core/diagnostics/wording.ts';
import { sha256Of } from '../../../core/files/mod-file.ts';
import { PLAYER } from '../../../core/forms/identifier.ts';
import type { Comparison } from '../../../core/forms/records.ts';
import * as fields from '../../../core/snapshot/fields.ts';
import { MAX_SNAPSHOT_TEXT } from '../../../core/snapshot/limits.ts';
import { MAX_LINKED_CONDITIONS } from '../limits.ts';
import { GRAPH_VARIABLE_TYPES, type Numeric, type WrittenEditorId, type WrittenForm } from './arguments.ts';
import type { Basis, FormLookups } from './basis.ts';
import { formsIn, type Condition } from './condition.ts';
import type { Fact, Subject } from './facts.ts';
import type { FormResolution } from './forms.ts';
import type { Scope } from './scope.ts';
import { factAt, identity, LAST_TARGET_TYPE, picking, TARGET_TYPE, targetIsFound } from './shapes.ts';
import { resultWithin, type TestPool, type Quantity, type Reading, type Test } from './tests.ts';
import { bareWordsOf } from './wording.ts';

/** Where a list of conditions is written. */
export interface Home {
  readonly path: string;
  /** Of OAR's mod, or of all that counts as one. */
  readonly modFolder: string;
  /** Undefined within a preset, where no other can be used. */
  readonly presets: ReadonlyMap<string, Preset> | undefined;
}

export interface Preset {
  readonly home: Home;
  readonly conditions: readonly Condition[];
}

/** A condition as it is run on one subject. */
export interface LinkedCondition {
  readonly condition: Condition;
  /** Of the file that holds it: for a preset's conditions, the mod's. */
  readonly path: string;
  /** Its result within an AND list, so with `negated` and `disabled` applied. */
  readonly test: Test;
  /** For a PRESET, the preset's conditions. */
  readonly children: readonly LinkedCondition[];
  /** The children as they are run unless `when` holds: on nobody, or on a player who is not the actor. */
  readonly otherwise?: { readonly when: Test; readonly children: readonly LinkedCondition[] };
}

export interface LinkedList {
  readonly conditions: readonly LinkedCondition[];
  /** All of them pass. */
  readonly test: Test;
}

type Body = Omit<LinkedCondition, 'condition' | 'path'>;

const NO_CHILDREN: readonly LinkedCondition[] = [];
const GRAPH_FIELDS = [
  fields.number('Its value.', fields.whole(0, 1)),
  fields.number('Its value.', fields.whole()),
  fields.number('Its value.'),
] as const;

export class Linker {
  readonly pool: TestPool;
  readonly #lookups: FormLookups;
  readonly #bases = new Map<Home, Basis>();
  readonly #isReplacerEnabled: Scope['isReplacerEnabled'];
  readonly #lists = new Map<Home, Map<readonly Condition[], Map<Subject | undefined, LinkedList>>>();
  #linked: number;

  /** @param linked How many conditions of the source need no linking. They count towards its limit. */
  constructor(pool: TestPool, lookups: FormLookups, isReplacerEnabled: Scope['isReplacerEnabled'], linked: number) {
    this.pool = pool;
    this.#lookups = lookups;
    this.#isReplacerEnabled = isReplacerEnabled;
    this.#linked = linked;
  }

  get linked(): number {
    return this.#linked;
  }

  /** Of all that is linked there, now or later. */
  basisOf(home: Home): Basis {
    return this.#bases.get(home) ?? this.#bases.set(home, { lookups: new Set(), isBound: false }).get(home)!;
  }

  list(written: readonly Condition[], home: Home, subject: Subject | undefined): LinkedList {
    let lists = this.#lists.get(home);
    if (!lists) this.#lists.set(home, (lists = new Map<readonly Condition[], Map<Subject | undefined, LinkedList>>()));
    let bySubject = lists.get(written);
    if (!bySubject) lists.set(written, (bySubject = new Map<Subject | undefined, LinkedList>()));
    let list = bySubject.get(subject);
    if (!list) {
      const conditions = written.map((condition) => this.#link(condition, home, subject));
      bySubject.set(subject, (list = { conditions, test: this.pool.all(conditions.map(({ test }) => test)) }));
    }
    return list;
  }

  #link(condition: Condition, home: Home, subject: Subject | undefined): LinkedCondition {
    if (++this.#linked > MAX_LINKED_CONDITIONS) {
      throw new LoadstoneError('work-limit', `The source has more than ${MAX_LINKED_CONDITIONS} OAR conditions.`, {
        path: home.path,
      });
    }
    const { pool } = this;
    const { type, negated, disabled, essential, requirement } = condition;
    const applied = (result: Test): Test => (disabled ? pool.true : negated ? pool.not(result) : result);
    const { path } = home;
    if (type) {
      const body = this.#body(condition, home, subject);
      return { condition, path, test: applied(body.test), children: body.children, otherwise: body.otherwise };
    }
    let test = essential === 0 ? pool.false : applied(pool.constant(essential === 1));
    if (requirement) {
      const installed = pool.fact(
        undefined,
        [{ list: 'installed', by: { key: shortKey(requirement.name) } }, 'holds'],
        fields.STATEMENT_FIELDS.holds,
      );
      const result = this.#statement(subject, `${requirement.name}: ${bareWordsOf(condition)}`);
      test = pool.branch(pool.flag(installed), applied(pool.opaque(result)), test);
    }
    return { condition, path, test, children: NO_CHILDREN, otherwise: undefined };
  }

  #body(condition: Condition, home: Home, subject: Subject | undefined): Body {
    const { pool } = this;
    const { name, test, needsNobody } = condition.type!;
    const scope = this.#scope(condition, home, subject);
    if (test) return { test: subject || needsNobody ? test(scope) : pool.false, children: NO_CHILDREN };
    const on = (other: Subject | undefined): LinkedList => this.list(condition.children, home, other);
    const plain = ({ test: all, conditions }: LinkedList): Body => ({ test: all, children: conditions });
    const either = (when: Test, yes: LinkedList, no: LinkedList): Body => ({
      test: pool.branch(when, yes.test, no.test),
      children: yes.conditions,
      otherwise: { when, children: no.conditions },
    });
    switch (name) {
      case 'OR':
      case 'XOR': {
        const list = on(subject);
        const parts = list.conditions.filter((child) => !child.condition.disabled).map((child) => child.test);
        const joined = name === 'XOR' ? pool.exactlyOne(parts) : parts.length > 0 ? pool.any(parts) : list.test;
        return { test: joined, children: list.conditions };
      }
      case 'PRESET': {
        const preset = home.presets?.get(scope.text('Preset'));
        return preset
          ? plain(this.list(preset.conditions, preset.home, subject))
          : { test: pool.false, children: NO_CHILDREN };
      }
      case 'PLAYER':
        return either(identity(pool, 'actor', 'id', PLAYER), on('actor'), on('player'));
      case 'MOUNT':
        if (!subject) return plain(on(undefined));
        return either(pool.flag(factAt(scope, 'mounted')), on(`${subject}/mount`), on(undefined));
      case 'TARGET': {
        const nobody = on(undefined);
        if (!subject) return plain(nobody);
        const ofType = (target: number): Body =>
          either(targetIsFound(scope, target), on(`${subject}/target${target}`), nobody);
        const written = scope.number(TARGET_TYPE.key);
        if (typeof written !== 'number') {
          const picked = picking(
            scope,
            TARGET_TYPE.key,
            LAST_TARGET_TYPE,
            (target) => ofType(target).test,
            nobody.test,
          );
          return { test: picked, children: NO_CHILDREN };
        }
        const target = Math.trunc(written) + 0;
        return target >= 0 && target <= LAST_TARGET_TYPE ? ofType(target) : plain(nobody);
      }
      default:
        return plain(on(subject));
    }
  }

  #scope(condition: Condition, home: Home, subject: Subject | undefined): Scope {
    const { pool } = this;
    const { args, type } = condition;
    const comparison = args.Comparison as Comparison;
    const basis = this.basisOf(home);
    // The check reports those too that no test reads.
    for (const { written, records } of formsIn(condition)) this.#lookups.find(written, records, basis);
    const resolve = (key: string): FormResolution => {
      const written = args[key] as WrittenForm | WrittenEditorId | undefined;
      const { records } = type!.components.find((component) => component.key === key)!;
      return written ? this.#lookups.find(written, records, basis) : {};
    };
    const number = (key: string): Quantity => this.#quantity(args[key] as Numeric, subject, basis);
    const ownFact = (): Fact =>
      this.#statement(subject, type!.test ? bareWordsOf(condition) : `${home.path}#${condition.ordinal}`);
    return {
      pool,
      subject,
      comparison,
      number,
      fact: (steps, field) => pool.fact(subject, steps, field),
      form: (key) => resolve(key).form,
      recordType: (key) => resolve(key).recordType,
      bool: (key) => args[key] === true,
      text: (key) => args[key] as string,
      opaque: () => pool.opaque(ownFact()),
      isReplacerEnabled: (mod, submod) => {
        basis.isBound = true;
        return this.#isReplacerEnabled(mod, submod);
      },
      choose(keys, test) {
        const quantities = keys.map(number);
        const from = quantities.filter((quantity): quantity is Reading => typeof quantity !== 'number');
        const given = (values: readonly number[]): Test =>
          test(
            ...quantities.map((quantity) =>
              typeof quantity === 'number' ? quantity : values[from.indexOf(quantity)]!,
            ),
          );
        basis.isBound ||= from.length > 0;
        return from.length === 0 ? given([]) : pool.opaque(ownFact(), { from, test: given });
      },
      draw: (min, max, against) => {
        const shared =
          args.State === 'Reference' ? 'reference' : args.State === 'Replacer mod' ? home.modFolder : undefined;
        basis.isBound ||= shared !== undefined;
        const bounds =
          typeof min === 'number' && typeof max === 'number'
            ? ([Math.min(min, max), Math.max(min, max)] as const)
            : undefined;
        if (bounds && !shared) {
          if (bounds[0] === bounds[1]) return pool.compare(bounds[0], comparison, against);
          const settled = typeof against === 'number' ? resultWithin(...bounds, comparison, against) : undefined;
          if (settled !== undefined) return pool.constant(settled);
        }
        const [low, high] = bounds ?? [fields.ANY_FLOAT.min, fields.ANY_FLOAT.max];
        const key = shortKey(shared ?? `${home.path.slice(0, home.path.lastIndexOf('/'))}#${condition.ordinal}`);
        const fact = pool.fact(subject ?? 'actor', [{ list: 'draws', by: { key } }, 'value'], {
          ...fields.DRAW_FIELDS.value,
          min: low,
          max: high,
        });
        // Whichever Random runs first sets a shared draw, within its own bounds.
        const field = fact.field as fields.NumberField;
        Object.assign(field, { min: Math.min(field.min, low), max: Math.max(field.max, high) });
        return pool.compare({ fact }, comparison, against);
      },
    };
  }

  #quantity(numeric: Numeric, subject: Subject | undefined, basis: Basis): Quantity {
    const { pool } = this;
    switch (numeric.kind) {
      case 'number':
        return numeric.value;
      case 'global': {
        const form = numeric.form && this.#lookups.find(numeric.form, ['GLOB'], basis).form;
        return form ? { fact: pool.fact(undefined, [{ list: 'globals', by: { form } }, 'value'], GRAPH_FIELDS[2]) } : 0;
      }
      case 'actorValue': {
        if (!subject || numeric.id < 0) return 0;
        const name = numeric.type.toLowerCase() as keyof typeof fields.ACTOR_VALUE_FIELDS;
        return {
          fact: pool.fact(
            subject,
            [{ list: 'actorValues', by: { id: numeric.id } }, name],
            fields.ACTOR_VALUE_FIELDS[name],
          ),
        };
      }
      case 'graphVariable': {
        if (!subject || numeric.name === '') return 0;
        const type = GRAPH_VARIABLE_TYPES[numeric.type];
        return {
          fact: pool.fact(
            subject,
            [{ list: 'graph', by: { name: numeric.name }, also: { type } }, 'value'],
            GRAPH_FIELDS[type],
          ),
        };
      }
    }
  }

  #statement(subject: Subject | undefined, words: string): Fact {
    const key = shortKey(subject ? words : `${words} (on nobody)`);
    return this.pool.fact(
      subject ?? 'actor',
      [{ list: 'conditions', by: { key } }, 'holds'],
      fields.STATEMENT_FIELDS.holds,
    );
  }
}

/** Short enough for a snapshot. */
function shortKey(key: string): string {
  return key.length <= MAX_SNAPSHOT_TEXT
    ? key
    : `${startOf(key, MAX_SNAPSHOT_TEXT - 20)}… ${sha256Of(key).slice(0, 16)}`;
}
