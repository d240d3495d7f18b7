// Puts a submod's conditions, and their results, into words.
import { editorIdOf, type FormCatalog } from '../../../core/forms/catalog.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { formsIn, type Condition } from '../conditions/condition.ts';
import { resolveForm, type FormContext } from '../conditions/forms.ts';
import type { LinkedCondition } from '../conditions/link.ts';
import { wordsOf } from '../conditions/wording.ts';
import { nameOf } from '../layout.ts';
import type { Contender, Submod } from '../model.ts';
import type { Judge } from './judge.ts';
import type { ConditionResult } from './schemas.ts';
import type { Truth } from './world.ts';

const NAMED_CHILDREN = 3;
const NEEDS_ALL = new Set(['AND', 'PRESET', 'PLAYER', 'TARGET', 'MOUNT']);

/** The children as they are run in this world. Undefined while it is not known on whom. */
function childrenIn({ children, otherwise }: LinkedCondition, judge: Judge): readonly LinkedCondition[] | undefined {
  const when = otherwise ? judge.truthOf(otherwise.when) : true;
  return when === undefined ? undefined : when ? children : otherwise!.children;
}

/** The innermost condition that alone gives the list this result. */
function culpritIn(
  list: readonly LinkedCondition[] | undefined,
  truth: Truth,
  judge: Judge,
): LinkedCondition | undefined {
  const found = list?.find(({ test }) => judge.truthOf(test) === truth);
  if (!found || found.children.length === 0) return found;
  const { type, negated } = found.condition;
  const passesOn = truth === undefined || (!negated && NEEDS_ALL.has(type!.name));
  return (passesOn ? culpritIn(childrenIn(found, judge), truth, judge) : undefined) ?? found;
}

type Reasons = Record<'failures' | 'doubts', Map<LinkedCondition, string>>;

/** A changed set shares conditions with the earlier one, but may know their forms by other names. */
const reasons = new WeakMap<FormContext, Reasons>();

function reasonsOf(forms: FormContext): Reasons {
  return reasons.get(forms) ?? reasons.set(forms, { failures: new Map(), doubts: new Map() }).get(forms)!;
}

export function whyFailed({ submod }: Contender, judge: Judge, forms: FormContext): string {
  const culprit = culpritIn(submod.conditions, false, judge);
  if (!culprit) return 'Its settings disable this file.';
  const { failures } = reasonsOf(forms);
  let reason = failures.get(culprit);
  if (reason === undefined)
    failures.set(
      culprit,
      (reason = `${sentenceOn(culprit, submod, forms.catalog, 'fails')}${causeOf(culprit, forms)}.`),
    );
  return reason;
}

export function whyUnknown({ submod }: Contender, judge: Judge, forms: FormContext): string {
  const culprit = culpritIn(submod.conditions, undefined, judge);
  if (!culprit) return 'Its settings disable this file in one behaviour project.';
  const { doubts } = reasonsOf(forms);
  let reason = doubts.get(culprit);
  if (reason === undefined)
    doubts.set(culprit, (reason = `${sentenceOn(culprit, submod, forms.catalog, 'needs a fact that is not given')}.`));
  return reason;
}

function sentenceOn({ condition, path }: LinkedCondition, submod: Submod, catalog: FormCatalog, verb: string): string {
  const file = `${path === submod.path ? '' : "the mod's "}${nameOf(path)}`;
  const place = submod.file ? `line ${condition.line} of ${file}` : "the folder's name";
  const say = (part: Condition): string => wordsOf(part, (form) => editorIdOf(catalog, form));
  const within = condition.children.filter(({ disabled }) => !disabled).map(say);
  const more = within.length - NAMED_CHILDREN;
  const named = more > 0 ? [...within.slice(0, NAMED_CHILDREN), `${more} more`] : within;
  const words = within.length > 0 ? `${say(condition)} [${named.join('; ')}]` : say(condition);
  const renamed = condition.type && condition.name.toLowerCase() !== condition.type.name.toLowerCase();
  return `${words} ${verb} (${renamed ? `${condition.name}, ` : ''}${place})`;
}

/** What makes it fail in every world, as a clause after a colon. */
function causeOf({ condition, test, children }: LinkedCondition, forms: FormContext): string {
  if (test.kind !== 'constant') return '';
  if (!condition.type) return ': OAR has no such condition';
  if (condition.type.name === 'PRESET' && children.length === 0 && !condition.negated)
    return ': OAR does not find the preset';
  if (condition.type.name === 'IsReplacerEnabled' && !condition.negated)
    return ': the source has no such enabled submod';
  const fault = Array.from(
    formsIn(condition),
    ({ written, records }) => resolveForm(written, records, forms).fault,
  ).find(Boolean);
  return fault ? `: ${fault.clause}` : '';
}

/** Each condition, before those within it. It gives no more than `room`. */
export function traceOf({ conditions }: Submod, judge: Judge, catalog: FormCatalog, room: number): ConditionResult[] {
  const rows: ConditionResult[] = [];
  const visit = (list: readonly LinkedCondition[], depth: number, settled?: ConditionResult['result']): void => {
    for (const linked of list) {
      if (rows.length >= room) return;
      const { condition, path, test } = linked;
      const truth = judge.truthOf(test);
      const off = condition.disabled && truth === true;
      const result = settled ?? (off ? 'disabled' : truth === undefined ? 'unknown' : truth ? 'passed' : 'failed');
      const text = wordsOf(condition, (form) => editorIdOf(catalog, form));
      rows.push({
        depth,
        text,
        result,
        found: settled || off ? null : foundBy(linked, judge),
        path,
        line: condition.line,
      });
      const children = childrenIn(linked, judge);
      visit(children ?? linked.children, depth + 1, settled ?? (off ? 'disabled' : children ? undefined : 'unknown'));
    }
  };
  visit(conditions, 0);
  return rows;
}

/** The world's side of a comparison. */
function foundBy({ test, condition, otherwise }: LinkedCondition, judge: Judge): string | null {
  if (otherwise && condition.type!.name !== 'PLAYER' && judge.truthOf(otherwise.when) === false) return 'nobody';
  const inner = test.kind === 'not' ? test.part : test;
  const value = inner.kind === 'compare' && condition.type?.test ? judge.numberOf(inner.left) : undefined;
  if (inner.kind !== 'compare' || value === undefined) return null;
  const { field } = inner.left.fact;
  const name = 'names' in field ? field.names?.[value] : undefined;
  return `${shortestFloat32(value)}${name ? ` (${name})` : ''}`;
}
