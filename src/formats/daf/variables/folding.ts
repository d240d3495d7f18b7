import type { Definition, Operation, Source } from './definition.ts';
import { noSubject, notFinite, reversedClamp, unboundCall, type Fault } from './faults.ts';
import { clamp, isTrue, OPERATIONS } from './operations.ts';

/** What a definition comes to whatever the facts are: a fault, a number, or NaN if it depends on them. */
export type Folded = Fault | number;

/** What each definition folds to, by position. */
export interface Folding {
  readonly withTarget: readonly Folded[];
  readonly withoutTarget: readonly Folded[];
}

/** Folds the constants of a file, so that checking it needs no compiling. */
export function foldingOf(definitions: readonly Definition[]): Folding {
  return { withTarget: foldAll(definitions, true), withoutTarget: foldAll(definitions, false) };
}

function foldAll(definitions: readonly Definition[], hasTarget: boolean): Folded[] {
  const folded: Folded[] = [];
  for (const definition of definitions) {
    const foldedOf = (part: Source): Folded => {
      if (part.kind === 'literal') return part.value;
      if (part.kind === 'reference') return folded[part.definition.index]!;
      const unbound = part.kind === 'call' && part.binding === (hasTarget ? 'needs-no-target' : 'needs-target');
      return unbound ? unboundCall({ definition, span: part }, part, !hasTarget) : NaN;
    };
    const absent = definition.subject === 'target' && !hasTarget;
    folded.push(absent ? noSubject({ definition, span: definition.span }) : fold(definition, foldedOf));
  }
  return folded;
}

function fold(definition: Definition, foldedOf: (part: Source) => Folded): Folded {
  const { conditions, value, post, else: otherwise } = definition;
  const deciding = conditions.map(foldedOf).find((result) => typeof result !== 'number' || isTrue(result) !== 0);
  if (typeof deciding === 'object' || Number.isNaN(deciding)) return deciding!;
  if (deciding === undefined && conditions.length > 0) return otherwise ? foldedOf(otherwise) : 0;
  return post.reduce((soFar: Folded, operation) => {
    const inputs = [soFar, ...operation.operands.map(foldedOf)];
    return inputs.find((input) => typeof input === 'object') ?? apply(definition, operation, inputs as number[]);
  }, foldedOf(value));
}

function apply(definition: Definition, operation: Operation, [value = 0, first = 0, second = 0]: number[]): Folded {
  const site = { definition, span: operation };
  if (operation.name === 'clamp' && first > second) return reversedClamp(site, first, second);
  if (Number.isNaN(value + first + second)) return NaN;
  if (operation.name === 'clamp') return clamp(value, first, second);
  const result = Math.fround(OPERATIONS[operation.name](value, first));
  return Number.isFinite(result) ? result : notFinite(site, value, first);
}
