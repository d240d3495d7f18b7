import type { Definition, Operation, Source } from './definition.ts';
import { noSubject, notFinite, reversedClamp, unboundCall, type Fault } from './faults.ts';
import { clamp, isTrue, OPERATIONS } from './operations.ts';

/** What a definition comes to whatever the facts are: a fault, a number, or NaN if it depends on them. */
export type Fate = Fault | number;

/** Each definition's fate, by position. */
export interface Fates {
  readonly withTarget: readonly Fate[];
  readonly withoutTarget: readonly Fate[];
}

/** Folds the constants of a file, so that checking it needs no compiling. */
export function fatesOf(definitions: readonly Definition[]): Fates {
  return { withTarget: foldAll(definitions, true), withoutTarget: foldAll(definitions, false) };
}

function foldAll(definitions: readonly Definition[], hasTarget: boolean): Fate[] {
  const fates: Fate[] = [];
  for (const definition of definitions) {
    const fateOf = (part: Source): Fate => {
      if (part.kind === 'literal') return part.value;
      if (part.kind === 'reference') return fates[part.definition.index]!;
      const unbound = part.kind === 'call' && part.binding === (hasTarget ? 'needs-no-target' : 'needs-target');
      return unbound ? unboundCall({ definition, span: part }, part, !hasTarget) : NaN;
    };
    const absent = definition.subject === 'target' && !hasTarget;
    fates.push(absent ? noSubject({ definition, span: definition.span }) : fold(definition, fateOf));
  }
  return fates;
}

function fold(definition: Definition, fateOf: (part: Source) => Fate): Fate {
  const { conditions, value, post, else: otherwise } = definition;
  const deciding = conditions.map(fateOf).find((fate) => typeof fate !== 'number' || isTrue(fate) !== 0);
  if (typeof deciding === 'object' || Number.isNaN(deciding)) return deciding!;
  if (deciding === undefined && conditions.length > 0) return otherwise ? fateOf(otherwise) : 0;
  return post.reduce((soFar: Fate, operation) => {
    const inputs = [soFar, ...operation.operands.map(fateOf)];
    return inputs.find((input) => typeof input === 'object') ?? apply(definition, operation, inputs as number[]);
  }, fateOf(value));
}

function apply(definition: Definition, operation: Operation, [value = 0, first = 0, second = 0]: number[]): Fate {
  const site = { definition, span: operation };
  if (operation.name === 'clamp' && first > second) return reversedClamp(site, first, second);
  if (Number.isNaN(value + first + second)) return NaN;
  if (operation.name === 'clamp') return clamp(value, first, second);
  const result = Math.fround(OPERATIONS[operation.name](value, first));
  return Number.isFinite(result) ? result : notFinite(site, value, first);
}
