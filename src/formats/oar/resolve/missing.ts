import { MAX_NOTES } from '../../../core/snapshot/limits.ts';
import type { MissingFact } from '../../../core/snapshot/schemas.ts';
import { pathOf, spellEntry, type Fact, type FactValue, type Step } from '../conditions/facts.ts';
import type { Test } from '../conditions/tests.ts';
import type { Judge } from './judge.ts';
import { exampleOf, labelOf, needsOf, ownerOf } from './needs.ts';
import type { SnapshotReader } from './snapshot-reader.ts';

/** What the snapshot lacks for these tests to be decided. */
export function missingFor(tests: readonly Test[], judge: Judge): MissingFact[] {
  const { reader, forms } = judge.world;
  return [...needsOf(tests, judge)].slice(0, MAX_NOTES).map(([fact, choices]) => ({
    ...placeOf(fact, exampleOf(fact, choices), reader),
    message:
      `Give ${ownerOf(fact)}'s fact "${labelOf(fact, (form) => forms.recordOf(form)?.editorId)}". ${adviceOn(fact)}`.trim(),
  }));
}

function adviceOn({ name, field, steps }: Fact): string {
  if (name === 'graph') return 'List the variable, or set graphComplete if it does not exist.';
  if (name === 'id') return 'The player is 0x14~Skyrim.esm.';
  if (name === 'base') return "The player's is 0x7~Skyrim.esm.";
  if (name === 'actorValues.percentage') return 'It goes from 0 to 1.';
  if (field.kind === 'form') return 'Null stands for none.';
  const complete =
    field.kind.endsWith('s') || steps.some((step) => typeof step === 'object' && step.unlisted !== undefined);
  return complete ? 'A list that is given is complete.' : '';
}

/** The deepest place that the snapshot has, or can be given without a new entry. */
function placeOf(fact: Fact, value: FactValue, reader: SnapshotReader): Pick<MissingFact, 'pointer' | 'example'> {
  const path = pathOf(fact);
  let pointer = '';
  for (const [depth, step] of path.entries()) {
    if (typeof step === 'string') {
      pointer += `/${step}`;
      continue;
    }
    const [listed] = reader.partsAt(path.slice(0, depth + 1));
    if (listed) pointer = listed.pointer;
    else {
      const entry = { ...spellEntry(step), ...step.also, ...(nested(path.slice(depth + 1), value) as object) };
      const whole = step.unlisted !== undefined;
      return { pointer: `${pointer}/${step.list}${whole ? '' : '/-'}`, example: whole ? [entry] : entry };
    }
  }
  return { pointer, example: value };
}

function nested([step, ...rest]: readonly Step[], value: FactValue): unknown {
  if (step === undefined) return {};
  if (typeof step === 'string') return { [step]: rest.length > 0 ? nested(rest, value) : value };
  return { [step.list]: [{ ...spellEntry(step), ...step.also, ...(nested(rest, value) as object) }] };
}
