// The facts that tests read, each with the values that they ask about.
import { quote } from '../../../core/diagnostics/wording.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { nameOfSubject, nameOfTarget, spellEntry, type Entry, type Fact, type FactValue } from '../conditions/facts.ts';
import { partsOf, type Quantity, type Test } from '../conditions/tests.ts';
import { nameOfActorValue } from '../conditions/wording.ts';
import type { Judge } from './judge.ts';

export type Choice = string | number;

/** In the order in which they are first read. */
export type Needs = Map<Fact, Set<Choice>>;

/** With a judge, only what keeps these tests unknown. */
export function needsOf(tests: Iterable<Test>, judge?: Judge): Needs {
  const needs: Needs = new Map();
  const seen = new Set<Test>();
  const need = (fact: Fact, choice?: Choice): void => {
    if (!needs.has(fact)) needs.set(fact, new Set());
    if (choice !== undefined) needs.get(fact)!.add(choice);
  };
  const needNumber = (quantity: Quantity, against?: Quantity): void => {
    if (typeof quantity === 'number' || judge?.numberOf(quantity) !== undefined) return;
    need(quantity.fact, typeof against === 'number' && !quantity.degrees ? shortestFloat32(against) : undefined);
  };
  const visit = (test: Test): void => {
    if (seen.has(test) || judge?.truthOf(test) !== undefined) return;
    seen.add(test);
    switch (test.kind) {
      case 'flag':
        return need(test.fact);
      case 'is':
        return need(test.fact, test.form?.text);
      case 'has':
        return need(test.fact, typeof test.member === 'object' ? test.member.text : test.member);
      case 'compare':
        // Membership is asked as a rank above -2, which is no example of a member.
        needNumber(test.left, test.left.fact.name === 'factions.rank' && test.right === -2 ? 0 : test.right);
        return needNumber(test.right);
      case 'some':
        if (judge?.world.valueOf(test.fact) === undefined)
          need(test.fact, typeof test.right === 'number' ? shortestFloat32(test.right) : undefined);
        return needNumber(test.right);
      case 'opaque': {
        if (!judge || !test.follows) return need(test.fact);
        const sequel = judge.sequelOf(test);
        return sequel ? visit(sequel) : test.follows.from.forEach((reading) => needNumber(reading));
      }
      case 'branch': {
        const when = judge?.truthOf(test.when);
        return judge ? visit(when === undefined ? test.when : when ? test.yes : test.no) : partsOf(test).forEach(visit);
      }
      default:
        return partsOf(test).forEach(visit);
    }
  };
  for (const test of tests) visit(test);
  return needs;
}

/** A value that it can have. */
export function exampleOf({ field }: Fact, choices: ReadonlySet<Choice>): FactValue {
  const [first] = choices;
  if (field.kind === 'flag') return true;
  if (field.kind === 'form') return first ?? null;
  if (field.kind === 'forms' || field.kind === 'texts') return first === undefined ? [] : [String(first)];
  const wanted = Math.min(Math.max((first as number | undefined) ?? 0, field.min), field.max);
  const number = field.whole ? Math.trunc(wanted) + 0 : shortestFloat32(wanted);
  return field.kind === 'number' ? number : [number];
}

const ENTRY_NAMES: Partial<Record<string, (keys: Record<string, Choice>) => string>> = {
  globals: ({ form }) => `Global ${form}`,
  graph: ({ name }) => `graph variable ${name}`,
  actorValues: ({ id }) => nameOfActorValue(id as number),
  targets: ({ type }) => nameOfTarget(type as number),
  installed: ({ key }) => `${key} is installed`,
  conditions: ({ key }) => `${quote(key as string)} passes`,
  draws: ({ key }) => `random draw ${(key as string).split('/').slice(-2).join('/')}`,
  aboveWater: ({ distance, depth }) => `more than ${distance} above water ${depth} deep`,
};

const spaced = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** Without its subject: `right hand: type`. */
export function labelOf({ steps }: Fact, nameForm: (form: string) => string | undefined): string {
  const ofEntry = (entry: Entry): string => {
    const keys = spellEntry(entry);
    if (typeof keys.form === 'string') keys.form = nameForm(keys.form) ?? keys.form;
    return ENTRY_NAMES[entry.list]?.(keys) ?? `${spaced(entry.list)} ${Object.values(keys).join(' ')}`;
  };
  const named = steps.filter((step) => step !== 'world' && step !== 'holds' && step !== 'value');
  const label = named.map((step) => (typeof step === 'string' ? spaced(step) : ofEntry(step))).join(': ');
  return typeof steps.at(-1) === 'object' ? `${label}: exists` : label;
}

export function ownerOf({ subject }: Fact): string {
  return subject === undefined ? 'the world' : nameOfSubject(subject);
}
