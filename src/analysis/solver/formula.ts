/** Atoms of one sort. In an exclusive family at most one holds at a time. */
export interface Family {
  readonly name: string;
  readonly exclusive: boolean;
  /** Its atoms are `Bound`s. */
  readonly numeric?: true;
  /** What must be true wherever any of its atoms holds. */
  readonly implies?: Formula;
}

/** Something that holds, or does not. Atoms compare by identity. */
export interface Atom {
  readonly family: Family;
  readonly text: string;
  /** What must be true wherever it holds. */
  readonly implies?: Formula;
}

/** That a quantity has left its resting value, upward (1) or downward (-1), at least as far as `value`. */
export interface Bound extends Atom {
  readonly side: 1 | -1;
  readonly value: number;
}

/** True if one of its atoms holds. Share the sets between equal tests. */
export interface OneOf {
  readonly op: 'oneOf';
  readonly family: Family;
  readonly atoms: ReadonlySet<Atom>;
}

/** Built by the functions below, which fold constants away: it is `TRUE` or `FALSE`, or holds neither. */
export type Formula =
  | OneOf
  | { readonly op: 'not'; readonly part: Formula }
  | { readonly op: 'all' | 'any' | 'exactlyOne'; readonly parts: readonly Formula[] };

export const TRUE: Formula = { op: 'all', parts: [] };
export const FALSE: Formula = { op: 'any', parts: [] };

export const NO_ATOMS: ReadonlySet<Atom> = new Set();

/** The family of what is not modelled. Its atoms are free, and whatever rests on one is not certain. */
export const OPAQUE: Family = { name: 'opaque', exclusive: false };

export function oneOf(family: Family, atoms: ReadonlySet<Atom>): Formula {
  return atoms.size === 0 ? FALSE : { op: 'oneOf', family, atoms };
}

export function holding(atom: Atom): Formula {
  return oneOf(atom.family, new Set([atom]));
}

export function not(part: Formula): Formula {
  if (part === TRUE || part === FALSE) return part === TRUE ? FALSE : TRUE;
  return part.op === 'not' ? part.part : { op: 'not', part };
}

export function all(given: readonly Formula[]): Formula {
  const parts = given.flatMap(conjunctsOf);
  if (parts.includes(FALSE)) return FALSE;
  return parts.length > 1 ? { op: 'all', parts } : (parts[0] ?? TRUE);
}

export function any(given: readonly Formula[]): Formula {
  const parts = given.flatMap((part) => (part.op === 'any' ? part.parts : part));
  if (parts.includes(TRUE)) return TRUE;
  if (parts.length < 2) return parts[0] ?? FALSE;
  // As one test, an arena can index it.
  const { family } = parts[0] as OneOf;
  if (!parts.every((part): part is OneOf => part.op === 'oneOf' && part.family === family)) return { op: 'any', parts };
  return oneOf(family, new Set(parts.flatMap(({ atoms }) => [...atoms])));
}

export function exactlyOne(given: readonly Formula[]): Formula {
  const parts = given.filter((part) => part !== TRUE && part !== FALSE);
  const passing = given.filter((part) => part === TRUE).length;
  if (passing > 0) return passing === 1 ? all(parts.map(not)) : FALSE;
  return parts.length > 1 ? { op: 'exactlyOne', parts } : (parts[0] ?? FALSE);
}

export function conjunctsOf(formula: Formula): readonly Formula[] {
  return formula.op === 'all' ? formula.parts : [formula];
}

const needs = new WeakMap<Formula, readonly OneOf[]>();

/** The tests that plainly must pass for it to be true. */
export function needsOf(formula: Formula): readonly OneOf[] {
  let tests = needs.get(formula);
  if (!tests) {
    tests = conjunctsOf(formula).filter(
      (part): part is OneOf => part.op === 'oneOf' && !part.family.numeric && part.family !== OPAQUE,
    );
    needs.set(formula, tests);
  }
  return tests;
}

/** Whether the two plainly need different atoms of an exclusive family. */
export function exclude(a: Formula, b: Formula): boolean {
  const share = (some: ReadonlySet<Atom>, others: ReadonlySet<Atom>): boolean => {
    if (some.size > others.size) return share(others, some);
    for (const atom of some) if (others.has(atom)) return true;
    return false;
  };
  return needsOf(a).some(
    ({ family, atoms }) =>
      family.exclusive && needsOf(b).some((test) => test.family === family && !share(atoms, test.atoms)),
  );
}

export function testsIn(formula: Formula): OneOf[] {
  if (formula.op === 'oneOf') return [formula];
  return formula.op === 'not' ? testsIn(formula.part) : formula.parts.flatMap(testsIn);
}

const settled = { true: new WeakMap<Formula, Formula>(), false: new WeakMap<Formula, Formula>() };

/** The formula where every opaque test works towards `result`: with true it may pass, and with false it surely does. */
export function withOpaque(formula: Formula, result: boolean): Formula {
  if (formula.op === 'oneOf') return formula.family === OPAQUE ? (result ? TRUE : FALSE) : formula;
  const known = settled[`${result}`];
  let found = known.get(formula);
  if (found) return found;
  if (!testsIn(formula).some(({ family }) => family === OPAQUE)) found = formula;
  else if (formula.op === 'not') found = not(withOpaque(formula.part, !result));
  else if (formula.op === 'exactlyOne') found = result ? TRUE : FALSE;
  else found = (formula.op === 'all' ? all : any)(formula.parts.map((part) => withOpaque(part, result)));
  known.set(formula, found);
  return found;
}
