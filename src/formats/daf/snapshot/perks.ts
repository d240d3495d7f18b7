import { quote } from '../../../core/diagnostics/wording.ts';
import { parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { Comparison, PerkCondition } from '../../../core/forms/records.ts';
import { STEPS_PER_NOTE } from '../../../core/snapshot/limits.ts';
import { functionResult, subjectNamed } from './functions.ts';
import { globalValue } from './globals.ts';
import { callProbe, formProbe, type CallProbe, type FormProbe } from './probes.ts';
import { nameOf, positionOfForm, type Subject, type Truth, type World } from './world.ts';

interface Test {
  readonly condition: PerkCondition;
  readonly call: CallProbe;
  readonly global: FormProbe | undefined;
  readonly reference: FormProbe | undefined;
}

const COMPARISONS: Record<Comparison, (a: number, b: number) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
};

const compiled = new WeakMap<readonly PerkCondition[], Test[][]>();

/** Whether a perk's conditions pass with the actor as Subject, as a preset asks. */
export function perkPasses(world: World, perk: FormIdentifier): Truth {
  const since = world.lacking;
  const verdict = perkVerdict(world, world.actor, formProbe(perk));
  return Number.isNaN(verdict) ? world.takeMissing(since) : verdict === 1;
}

/** 1 if it passes, 0 if not, and NaN if that is not known. The snapshot comes first, then the perk's record. */
export function perkVerdict(world: World, subject: Subject, probe: FormProbe): number {
  const position = positionOfForm(world, subject.perkLayout, probe);
  if (position < 0) return unlistedVerdict(world, subject, probe.form);
  const { passes } = subject.facts.perks![position]!;
  return passes === undefined ? lackVerdict(world, subject, probe.form, '', position) : Number(passes);
}

function unlistedVerdict(world: World, subject: Subject, perk: FormIdentifier): number {
  world.assumeUnlisted(perk, subject.perkLayout);
  if (subject.facts.perksComplete) return 0;
  const record = world.recordOf(perk);
  if (record?.type !== 'PERK') return lackVerdict(world, subject, perk, '');
  world.credit('perk', record, 'is judged by the conditions in its record');
  const since = world.lacking;
  let verdict = 1;
  for (const group of groupsOf(record.conditions ?? [])) {
    const passes = groupVerdict(world, subject, perk, group);
    if (passes === 0) {
      world.takeMissing(since);
      return 0;
    }
    verdict *= passes;
  }
  return verdict;
}

/** One passing condition settles a group, and whatever the others lacked no longer matters. */
function groupVerdict(world: World, subject: Subject, perk: FormIdentifier, group: readonly Test[]): number {
  const since = world.lacking;
  let verdict = 0;
  for (const test of group) {
    const passes = testVerdict(world, subject, perk, test);
    if (passes === 1) {
      world.takeMissing(since);
      return 1;
    }
    verdict += passes;
  }
  return verdict;
}

function testVerdict(world: World, subject: Subject, perk: FormIdentifier, test: Test): number {
  world.spend(STEPS_PER_NOTE);
  const { runOn, swap, indirect, operator, value, reference } = test.condition;
  let runsOn: Subject | null | undefined;
  if (runOn === 'subject' || runOn === 'target') {
    runsOn = (runOn === 'target') === swap ? subject : world.opposite(subject);
    if (runsOn === null) return 0;
    if (runsOn === undefined) return world.lackTarget();
  } else runsOn = test.reference && subjectNamed(world, test.reference);
  if (!runsOn) {
    const reason = test.reference
      ? ` One of its conditions runs on ${reference}, which is not the "id" of the actor or the Target.`
      : ` One of its conditions has the run-on "${runOn}", which a snapshot cannot describe.`;
    return lackVerdict(world, subject, perk, reason);
  }
  if (indirect) return lackVerdict(world, subject, perk, ' One of its conditions takes a quest alias or package data.');
  const result = Math.fround(functionResult(world, runsOn, test.call));
  const expected = Math.fround(test.global ? globalValue(world, test.global) : Number(value));
  if (Number.isNaN(result) || (test.global && Number.isNaN(expected))) return NaN;
  return Number(COMPARISONS[operator](result, expected));
}

/** The groups that must all pass. OR joins a condition to the next one. */
function groupsOf(conditions: readonly PerkCondition[]): Test[][] {
  let groups = compiled.get(conditions);
  if (groups) return groups;
  groups = [];
  for (const [at, condition] of conditions.entries()) {
    const { args, value, runOn, reference } = condition;
    if (!conditions[at - 1]?.or) groups.push([]);
    groups.at(-1)!.push({
      condition,
      call: callProbe(condition.function, args, false),
      global: typeof value === 'string' ? formProbe(parseIdentifier(value)) : undefined,
      reference: runOn === 'reference' && reference ? formProbe(parseIdentifier(reference)) : undefined,
    });
  }
  compiled.set(conditions, groups);
  return groups;
}

function lackVerdict(world: World, { side }: Subject, perk: FormIdentifier, reason: string, position = -1): number {
  return world.lack(`perk ${side} ${world.catalog.keyOf(perk)}`, () => ({
    pointer: `/${side}/perks/${position < 0 ? '-' : `${position}/passes`}`,
    example: position < 0 ? { form: perk.text, passes: true } : true,
    message: `Say whether the conditions of the perk ${quote(perk.text)} pass for ${nameOf(side)}.${reason}`,
  }));
}
