import type { BehaviorNames } from '../../../core/behavior/names.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { EMPTY_CATALOG, type FormCatalog } from '../../../core/forms/catalog.ts';
import {
  NO_DISTRIBUTION,
  spellLine,
  type DistributedKeyword,
  type KeywordDistribution,
} from '../../../core/forms/distribution.ts';
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { MAX_NOTES, MAX_STEPS, STEPS_PER_NOTE } from '../../../core/snapshot/limits.ts';
import type {
  GraphFact,
  MissingFact,
  PluginFact,
  ReferenceFacts,
  Side,
  Snapshot,
} from '../../../core/snapshot/schemas.ts';
import { layoutsOf, NO_LAYOUT, type CallSpelling, type Layout, type Layouts } from './layouts.ts';
import type { FormProbe } from './probes.ts';

/** Yes, no, or the facts that would settle it. */
export type Truth = boolean | readonly MissingFact[];

/** The actor or the Target, with what has been worked out about it so far. */
export interface Subject {
  readonly side: Side;
  readonly facts: ReferenceFacts;
  readonly graphLayout: Layout<string>;
  readonly perkLayout: Layout<string>;
  readonly callLayout: Layout<CallSpelling>;
  /** How many `values` have been drawn, by position in `functions`. */
  drawn: number[] | undefined;
  /** What earlier animations wrote, by name in lower case. */
  written: Map<string, GraphFact> | undefined;
}

const NOTHING_KNOWN: ReferenceFacts = {};

let lastPass = 0;

/**
 * One snapshot as the game lives through it: make one for each evaluation, or for each chain of animations.
 * A question that the snapshot cannot answer gives NaN, and leaves what it lacked for `takeMissing`.
 */
export class World {
  readonly snapshot: Snapshot;
  readonly catalog: FormCatalog;
  readonly distribution: KeywordDistribution;
  /** Undefined unless the source has behaviour files of its own. */
  readonly behavior: BehaviorNames | undefined;
  readonly layouts: Layouts;
  readonly actor: Subject;
  /** Null: there is none. Undefined: not known. */
  readonly target: Subject | null | undefined;
  readonly assumptions: string[] = [];
  readonly fromPlugins: PluginFact[] = [];
  readonly globalLayout: Layout<string>;
  /** Tells one evaluation from every other, for values that are kept while it lasts. */
  pass = 0;
  /** How many `values` have been drawn in all. */
  draws = 0;
  /** A branch of unknown outcome may have drawn, so nobody can say which value comes next. */
  drawsUncertain = false;
  /** The work done so far, which `MAX_STEPS` bounds. */
  steps = 0;
  /** The last evaluation's writes. Only a chain's next step reads them, so they are indexed when it starts. */
  lastWrites: (GraphFact & { on: Side; value: number })[] | undefined = undefined;
  #lacking: MissingFact[] | undefined = undefined;
  #everLacked: Map<string, MissingFact> | undefined = undefined;

  constructor(
    snapshot: Snapshot,
    catalog: FormCatalog = EMPTY_CATALOG,
    distribution = NO_DISTRIBUTION,
    behavior?: BehaviorNames,
    layouts = layoutsOf(catalog),
  ) {
    this.behavior = behavior;
    this.snapshot = snapshot;
    this.catalog = catalog;
    this.distribution = distribution;
    this.layouts = layouts;
    this.globalLayout = snapshot.globals ? layouts.ofGlobals(snapshot.globals) : NO_LAYOUT;
    this.actor = subjectOf('actor', snapshot.actor ?? NOTHING_KNOWN, layouts);
    this.target = snapshot.target && subjectOf('target', snapshot.target, layouts);
  }

  startPass(): void {
    this.pass = ++lastPass;
  }

  /** The Target of a definition or condition that runs on `subject`. */
  opposite(subject: Subject): Subject | null | undefined {
    return subject === this.actor ? this.target : this.actor;
  }

  spend(steps: number): void {
    if ((this.steps += steps) > MAX_STEPS) throw tooMuchWork();
  }

  /** Notes a missing fact. One `key` always gives the same object, so a Set removes repeats. */
  lack(key: string, describe: () => MissingFact): number {
    this.spend(STEPS_PER_NOTE);
    const everLacked = (this.#everLacked ??= new Map<string, MissingFact>());
    let fact = everLacked.get(key);
    if (!fact) everLacked.set(key, (fact = describe()));
    (this.#lacking ??= []).push(fact);
    return NaN;
  }

  lackTarget(): number {
    const message = 'Say whether the event has a Target: describe it, or give null if there is none.';
    return this.lack('target', () => ({ pointer: '/target', example: {}, message }));
  }

  /** How many notes of missing facts are waiting. Pass it to `takeMissing` to get only those made since. */
  get lacking(): number {
    return this.#lacking === undefined ? 0 : this.#lacking.length;
  }

  takeMissing(since = 0): MissingFact[] {
    return this.#lacking === undefined ? [] : distinctFacts(this.#lacking.splice(since));
  }

  assume(assumption: string): void {
    this.spend(STEPS_PER_NOTE);
    if (this.assumptions.length < MAX_NOTES && !this.assumptions.includes(assumption))
      this.assumptions.push(assumption);
  }

  /** `form` is not in a list. If only a plugin could tell it from some entry there, the answer says so. */
  assumeUnlisted(form: FormIdentifier, layout: Pick<Layout, 'unlinked'>): void {
    if (this.layouts.rulesOut(layout, form)) return;
    const others = form.kind === 'editor' ? 'FormIDs' : 'identifiers of another kind';
    this.assume(
      `No plugin at hand links ${quote(form.text)} to the ${others} it was compared with, so they are taken to be different forms.`,
    );
  }

  recordOf(form: FormIdentifier): FormRecord | undefined {
    const found = this.catalog.lookup(form);
    return found.status === 'found' ? found.record : undefined;
  }

  /** Notes that a fact came from a record. `fact` ends a sentence that the record's name starts. */
  credit(kind: PluginFact['kind'], record: FormRecord, fact: string): void {
    const { id: form, plugin, editorId } = record;
    this.spend(STEPS_PER_NOTE);
    if (this.fromPlugins.length >= MAX_NOTES) return;
    if (this.fromPlugins.some((known) => known.kind === kind && known.form === form)) return;
    this.fromPlugins.push({ kind, form, plugin, message: `${editorId ?? form} ${fact}.` });
  }

  /** Notes the line that gives a record a keyword. */
  creditLine({ id: form, plugin, editorId }: FormRecord, gained: DistributedKeyword): void {
    const message = `${editorId ?? form} gets the keyword ${gained.keyword} from ${spellLine(gained)}.`;
    this.spend(STEPS_PER_NOTE);
    if (this.fromPlugins.length >= MAX_NOTES || this.fromPlugins.some((known) => known.message === message)) return;
    this.fromPlugins.push({ kind: 'keywords', form, plugin, message });
  }

  creditLink(form: FormIdentifier): void {
    const record = this.recordOf(form);
    if (record?.editorId !== undefined) this.credit('identity', record, `is ${record.id}`);
  }
}

/** Where a list of Globals or perks has this form, or -1. */
export function positionOfForm(world: World, layout: Layout<string>, probe: FormProbe): number {
  const position = world.layouts.findForm(layout, probe);
  if (probe.linked) world.creditLink(probe.form);
  return position;
}

/** Joins what several questions to one world lacked, without repeats and within the limit. */
export function distinctFacts(facts: Iterable<MissingFact>): MissingFact[] {
  return [...new Set(facts)].slice(0, MAX_NOTES);
}

/** For a message: "the actor", "the Target". */
export function nameOf(side: Side): string {
  return side === 'actor' ? 'the actor' : 'the Target';
}

function subjectOf(side: Side, facts: ReferenceFacts, layouts: Layouts): Subject {
  const { graph, perks, functions } = facts;
  return {
    side,
    facts,
    graphLayout: graph ? layouts.ofGraph(graph) : NO_LAYOUT,
    perkLayout: perks ? layouts.ofPerks(perks) : NO_LAYOUT,
    callLayout: functions ? layouts.ofCalls(functions) : NO_LAYOUT,
    drawn: undefined,
    written: undefined,
  };
}

function tooMuchWork(): LoadstoneError {
  return new LoadstoneError('work-limit', `The calculation takes more than ${MAX_STEPS} steps.`, { limit: MAX_STEPS });
}
