import { LoadstoneError } from '../../diagnostics/errors.ts';
import { sortDiagnostics } from '../../diagnostics/findings.ts';
import { quote } from '../../diagnostics/wording.ts';
import { editText } from '../documents/edit.ts';
import { readText, type Document } from '../documents/read.ts';
import type { Budget } from '../model/budget.ts';
import { EXPECTATIONS, scalarFrom } from '../model/given.ts';
import { UNKNOWN_ORDER } from '../model/load-order.ts';
import type { Value } from '../model/values.ts';
import { Miss, planAssignment } from '../paths/follow.ts';
import { explainMiss, pathWarnings } from '../paths/reasons.ts';
import type { Edited, SetRequest } from '../schemas.ts';
import { checkDepth, type Subject } from './subject.ts';

type EditRequest = SetRequest['edits'][number];

/**
 * Runs setters on a copy of the document. Every plugin counts as loaded, since the file will be published for other
 * load orders too.
 */
export function applyEdits({ file, text }: Subject, edits: readonly EditRequest[], budget: Budget): Edited {
  const read = (text: string): Document => {
    budget.spend(text.length);
    return readText(text);
  };
  const values = edits.map((edit) => valueOf(edit, read));
  let document = read(text);
  const results = edits.map(({ path, createMissingKeys = false }, index): Edited['results'][number] => {
    const warnings = pathWarnings(path);
    const plan = planAssignment(document.root!, path, values[index] as Value, createMissingKeys, UNKNOWN_ORDER);
    if (plan instanceof Miss) return { success: false, reason: explainMiss(plan, UNKNOWN_ORDER), warnings };
    const edit = editText(document, plan, budget);
    const edited = read(edit.text);
    if (edited.root) {
      document = edited;
      return { success: true, warnings: [...warnings, ...edit.warnings] };
    }
    document = read(document.text);
    const message = `The changed document could not be read again. ${refusalOf(edited)}`;
    return { success: false, reason: { code: 'not-writable', message }, warnings };
  });
  return {
    results,
    changed: document.text !== text,
    file: { path: file.path, content: document.text },
    diagnostics: sortDiagnostics(document.findings.of(file)),
  };
}

function valueOf({ path, as, value }: EditRequest, read: (text: string) => Document): Value {
  const name = `The value for ${quote(path)}`;
  if (as !== 'object') {
    const scalar = scalarFrom(value, as, UNKNOWN_ORDER);
    if (scalar === undefined) throw new LoadstoneError('invalid-request', `${name} must be ${EXPECTATIONS[as]}.`);
    return scalar;
  }
  if (value === null || value === 0) return null;
  checkDepth(value, name);
  const prototype = read(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  if (prototype.root) return prototype.root;
  throw new LoadstoneError('invalid-request', `${name} must be a JSON object or list. ${refusalOf(prototype)}`);
}

function refusalOf({ findings }: Document): string {
  return findings.of({ path: '' }).find(({ effect }) => effect === 'refused')!.message;
}
