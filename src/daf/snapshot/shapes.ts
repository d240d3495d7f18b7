import { compileFunction } from 'node:vm';
import { EMPTY_CATALOG, type FormCatalog } from '../../forms/catalog.ts';
import { Layouts, NO_LAYOUT, type CallSpelling, type GraphSpelling, type Layout } from './layouts.ts';
import type { ReferenceFacts, Snapshot } from './schemas.ts';

/** Compiling a test costs about as much as it saves on some thousands of snapshots. */
export const REPEATS_BEFORE_COMPILING = 500;

export interface ReferenceShape {
  readonly graph: Layout<GraphSpelling>;
  readonly perks: Layout<string>;
  readonly calls: Layout<CallSpelling>;
}

/** The layouts of all a snapshot's lists. */
export interface Shape {
  readonly globals: Layout<string>;
  readonly actor: ReferenceShape;
  readonly target: ReferenceShape;
}

type Test = (snapshot: Snapshot) => boolean;
/** An expression over the snapshot `s`, and what it must equal. */
type Check = readonly [expression: string, expected: unknown];

/** Comparing lists is a third of an evaluation, so a shape that comes again and again gets a test without loops. */
export class Shapes {
  readonly layouts: Layouts;
  #usual: { readonly shape: Shape; readonly fits: Test } | undefined = undefined;
  #lastIds: readonly number[] = [];
  #repeats = 0;

  constructor(catalog: FormCatalog) {
    this.layouts = new Layouts(catalog);
  }

  of(snapshot: Snapshot): Shape {
    const usual = this.#usual;
    return usual !== undefined && usual.fits(snapshot) ? usual.shape : this.#find(snapshot);
  }

  #find({ globals, actor, target }: Snapshot): Shape {
    const shape = {
      globals: globals ? this.layouts.ofGlobals(globals) : NO_LAYOUT,
      actor: this.#ofReference(actor ?? {}),
      target: this.#ofReference(target ?? {}),
    };
    const ids = [shape.globals.id, ...idsOf(shape.actor), ...idsOf(shape.target)];
    this.#repeats = ids.every((id, at) => id === this.#lastIds[at]) ? this.#repeats + 1 : 0;
    this.#lastIds = ids;
    if (this.#repeats === REPEATS_BEFORE_COMPILING) this.#usual = { shape, fits: compileTest(shape) };
    return shape;
  }

  #ofReference({ graph, perks, functions }: ReferenceFacts): ReferenceShape {
    return {
      graph: graph ? this.layouts.ofGraph(graph) : NO_LAYOUT,
      perks: perks ? this.layouts.ofPerks(perks) : NO_LAYOUT,
      calls: functions ? this.layouts.ofCalls(functions) : NO_LAYOUT,
    };
  }
}

const withoutPlugins = new Shapes(EMPTY_CATALOG);
const byCatalog = new WeakMap<FormCatalog, Shapes>();

export function shapesOf(catalog: FormCatalog): Shapes {
  if (catalog.isEmpty) return withoutPlugins;
  let shapes = byCatalog.get(catalog);
  if (!shapes) byCatalog.set(catalog, (shapes = new Shapes(catalog)));
  return shapes;
}

function idsOf({ graph, perks, calls }: ReferenceShape): number[] {
  return [graph.id, perks.id, calls.id];
}

/** The code is fixed text and positions. What the snapshot spelled reaches it only as data. */
function compileTest({ globals, actor, target }: Shape): Test {
  const checks = [
    ...listChecks('s.globals', globals.spellings, formChecks),
    ...referenceChecks('s.actor', actor),
    ...referenceChecks('s.target', target),
  ];
  const constants = checks.map((_, at) => `const k${at} = data[${at}];`).join('');
  const test = checks.map(([expression], at) => `(${expression}) === k${at}`).join(' && ');
  const link = compileFunction(`'use strict'; ${constants} return (s) => ${test};`, ['data']);
  return (link as (data: unknown[]) => Test)(checks.map(([, expected]) => expected));
}

function referenceChecks(reference: string, { graph, perks, calls }: ReferenceShape): Check[] {
  return [
    ...listChecks(`${reference}?.graph`, graph.spellings, (entry, { name, type, hasValue }) => [
      [`${entry}.name`, name],
      [`${entry}.type`, type],
      [`${entry}.value !== undefined`, hasValue],
    ]),
    ...listChecks(`${reference}?.perks`, perks.spellings, formChecks),
    ...listChecks(`${reference}?.functions`, calls.spellings, (entry, call) => [
      [`${entry}.function`, call.function],
      [`${entry}.value !== undefined`, call.hasValue],
      ...listChecks(`${entry}.args`, call.args, (argument, spelled) => [[argument, spelled]]),
    ]),
  ];
}

function formChecks(entry: string, form: string): Check[] {
  return [[`${entry}.form`, form]];
}

function listChecks<Spelling>(
  list: string,
  spellings: readonly Spelling[],
  checksOf: (entry: string, spelling: Spelling) => Check[],
): Check[] {
  // The length comes first, so the entries are known to be there.
  const entries = spellings.flatMap((spelling, at) => checksOf(`${list.replace('?.', '.')}[${at}]`, spelling));
  return [[`${list}?.length ?? 0`, spellings.length], ...entries];
}
