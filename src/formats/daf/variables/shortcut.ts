import { MAX_NOTES } from '../../../core/snapshot/limits.ts';
import type { ReferenceFacts, Snapshot } from '../../../core/snapshot/schemas.ts';
import { measureOf } from '../snapshot/functions.ts';
import { AS_GRAPH_TYPE, isInaccessible } from '../snapshot/graph.ts';
import type { Layouts } from '../snapshot/layouts.ts';
import { callProbe, formProbe, graphProbe, type FormProbe } from '../snapshot/probes.ts';
import { CodeWriter, type Fact } from './code-writer.ts';
import type { Call, Definition, NamedForm } from './definition.ts';
import { CALLS, GLOBALS, GRAPH, ListScan, PERKS } from './list-scan.ts';
import { fitsInt32 } from './operations.ts';
import type { Output } from './outputs.ts';
import { fitsDuration, millisecondsOf, WRITTEN_VALUES } from './results.ts';
import type { Outcome } from './schemas.ts';

/** In a branch that has never run, V8 takes the global for any value, and boxes every number that joins it. */
const LOCAL_NAN = 'const NaN = 0 / 0;';
const HAS_TARGET = '(snapshot.target !== undefined && snapshot.target !== null)';
const HAS_NO_TARGET = '(snapshot.target === null)';

/**
 * A whole evaluation as one function, for the usual case: the snapshot itself gives each fact, nothing is drawn and
 * nothing fails. It needs no `World`, and has no effects, so it calculates every definition once, in file order, with
 * NaN for anything unusual. If that reaches a result, it gives up, and the routines find out why.
 */
export interface Shortcut {
  readonly run: (snapshot: Snapshot, layouts: Layouts) => Outcome | undefined;
  /** Whether it may be run with these layouts, whose plugins decide which identifiers are one form. */
  suits(layouts: Layouts): boolean;
}

/** @param definitions Those that the outputs and the duration can need. */
export function compileShortcut(
  definitions: readonly Definition[],
  outputs: readonly Output[],
  duration: Definition | undefined,
): Shortcut | undefined {
  const assumptions = new Set(outputs.map(({ assumption }) => assumption));
  if (outputs.length > MAX_NOTES || assumptions.size < outputs.length) return undefined;
  if (outputs.some(({ contradicts }) => contradicts !== undefined)) return undefined;

  const writer = new ShortcutWriter();
  const values = definitions.map((definition) => writer.value(definition));
  const checks = outputs.map((output) => writer.checkWrite(output));
  const writes = outputs.map(({ definition, on, name, type }) => {
    const value = `${writer.constant(WRITTEN_VALUES[type])}(value${definition.index})`;
    return `{ on: '${on}', name: ${writer.constant(name)}, type: ${type}, value: ${value} }`;
  });
  const { scans } = writer;
  const code = `return function shortcut(snapshot, layouts) {
    const actor = snapshot.actor ?? nothingKnown, target = snapshot.target ?? nothingKnown;
    ${scans.map((scan) => scan.code(writer)).join('\n')}
    ${LOCAL_NAN} let x = 0, y = 0, z = 0;
    ${values.join('\n')}
    ${duration ? `if (!fitsDuration(value${duration.index})) return undefined;` : ''}
    const assumptions = [];
    ${checks.join('\n')}
    const durationMs = ${duration ? `millisecondsOf(value${duration.index})` : 'null'};
    const writes = [${writes.join()}];
    return { status: 'ok', durationMs, writes, failure: null, missing: [], assumptions, fromPlugins: [] };
  };`;
  const scope = { nothingKnown: {}, fitsDuration, fitsInt32, millisecondsOf, isInaccessible, unlistedVerdict };
  const suited = new WeakMap<Layouts, boolean>();
  return {
    run: writer.link(code, scope),
    suits(layouts) {
      let suits = suited.get(layouts);
      if (suits === undefined) suited.set(layouts, (suits = !scans.some((scan) => scan.hasSynonyms(layouts))));
      return suits;
    },
  };
}

function unlistedVerdict({ perks = [], perksComplete }: ReferenceFacts, { form }: FormProbe, layouts: Layouts): number {
  return perksComplete && layouts.rulesOut(layouts.ofPerks(perks), form) ? 0 : NaN;
}

/** Both branches are numbers, so that V8 need not box the result. */
function valueOr(entry: string, unlisted: string): string {
  return `(${entry} === undefined ? ${unlisted} : +${entry}.value)`;
}

class ShortcutWriter extends CodeWriter {
  readonly #globals = new ListScan(GLOBALS, 'snapshot.globals');
  readonly #perks = { actor: new ListScan(PERKS, 'actor.perks'), target: new ListScan(PERKS, 'target.perks') };
  readonly #graph = { actor: new ListScan(GRAPH, 'actor.graph'), target: new ListScan(GRAPH, 'target.graph') };
  readonly #calls = { actor: new ListScan(CALLS, 'actor.functions'), target: new ListScan(CALLS, 'target.functions') };
  readonly scans = [
    this.#globals,
    ...Object.values(this.#perks),
    ...Object.values(this.#graph),
    ...Object.values(this.#calls),
  ];

  value(definition: Definition): string {
    return `${this.calculate(definition)} const value${definition.index} = x;`;
  }

  checkWrite({ definition, on, type, probe, assumption }: Output): string {
    const [value, entry] = [`value${definition.index}`, this.#graph[on].entryOf(probe)];
    const fits = type === 1 ? `fitsInt32(${value})` : `${value} === ${value}`;
    return `if (!(${fits})) return undefined;
      if (${entry} === undefined || ${entry}.type !== ${type}) {
        if (isInaccessible(${on}, ${this.constant(probe)}, ${entry})) return undefined;
        assumptions.push(${this.constant(assumption)});
      }`;
  }

  protected reference(variable: string, { index }: Definition): string {
    return `${variable} = value${index};`;
  }

  protected hasTarget(): string {
    return `${HAS_TARGET} ? 1 : NaN`;
  }

  protected verdict({ subject }: Definition, { form }: NamedForm): string {
    const probe = formProbe(form);
    const entry = this.#perks[subject].entryOf(probe);
    return `${entry} === undefined ? +unlistedVerdict(${subject}, ${this.constant(probe)}, layouts)
      : ${entry}.passes === true ? 1 : ${entry}.passes === false ? 0 : NaN`;
  }

  protected fact(definition: Definition, fact: Fact): string {
    if (fact.kind === 'call') return this.#call(definition, fact);
    if (fact.kind === 'form') return valueOr(this.#globals.entryOf(formProbe(fact.form)), 'NaN');
    const entry = this.#graph[definition.subject].entryOf(graphProbe(fact.name, fact.type));
    return `${entry} !== undefined && ${entry}.type === ${fact.type} && ${entry}.value !== undefined
      ? ${this.constant(AS_GRAPH_TYPE[fact.type])}(+${entry}.value) : NaN`;
  }

  #call({ subject }: Definition, { function: id, args, binding }: Call): string {
    const probe = callProbe(id, args, binding === 'needs-target');
    const [entry, measure] = [this.#calls[subject].entryOf(probe), measureOf(probe)];
    const other = subject === 'actor' ? 'target' : 'actor';
    const result = valueOr(entry, measure ? `+${this.constant(measure)}(${subject}, ${other})` : 'NaN');
    if (binding === 'any') return result;
    // A definition that runs on the Target has the actor as its own Target.
    const binds = probe.bindsTarget ? HAS_TARGET : subject === 'actor' ? HAS_NO_TARGET : 'false';
    return `${binds} ? ${result} : NaN`;
  }

  protected notFinite(): string {
    return 'NaN';
  }

  protected badBounds(): string {
    return 'NaN';
  }

  protected undecided(): string {
    return '';
  }

  protected after(): string {
    return '';
  }
}
