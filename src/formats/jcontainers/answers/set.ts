import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { sortDiagnostics } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { editText } from '../documents/edit.ts';
import { readText, type Document } from '../documents/read.ts';
import type { Budget } from '../model/budget.ts';
import type { Value } from '../model/containers.ts';
import { EXPECTATIONS, scalarFrom } from '../model/given.ts';
import { UNKNOWN_ORDER } from '../model/load-order.ts';
import { Miss, planAssignment } from '../paths/follow.ts';
import { explainFailedSetter, pathWarnings } from '../paths/reasons.ts';
import type { Edited, SetRequest, Warning } from '../schemas.ts';
import { checkDepth, type Subject } from './subject.ts';

type EditRequest = SetRequest['edits'][number];

/** What an edit stores, and how that differs from what the request wrote. */
interface Given {
  readonly value: Value;
  readonly warnings: Warning[];
}

const MAX_WARNINGS_OF_A_VALUE = 20;

/**
 * Runs setters on a copy of the document. Every plugin counts as loaded, since the file will be published for other
 * load orders too.
 */
export function applyEdits({ file, text }: Subject, edits: readonly EditRequest[], budget: Budget): Edited {
  const read = (text: string): Document => {
    budget.spend(text.length);
    return readText(text);
  };
  const given = edits.map((edit) => givenBy(edit, read));
  let document = read(text);
  const results = edits.map(({ path, createMissingKeys = false }, index): Edited['results'][number] => {
    const warnings = pathWarnings(path);
    const plan = planAssignment(document.root!, path, given[index]!.value, createMissingKeys, UNKNOWN_ORDER);
    if (plan instanceof Miss) return { success: false, reason: explainFailedSetter(plan, UNKNOWN_ORDER), warnings };
    const edit = editText(document, plan, budget);
    const edited = read(edit.text);
    if (edited.root) {
      document = edited;
      return { success: true, warnings: [...warnings, ...given[index]!.warnings, ...edit.warnings] };
    }
    document = read(document.text);
    const message = `The changed document could not be read again. ${refusalOf(edited)}`;
    return { success: false, reason: { code: 'not-writable', message }, warnings };
  });
  return {
    results,
    changed: document.text !== text,
    file: { path: file.path, content: document.text },
    diagnostics: sortDiagnostics(document.reporter.of(file)),
  };
}

function givenBy({ path, as, value }: EditRequest, read: (text: string) => Document): Given {
  const name = `The value for ${quote(path)}`;
  if (as !== 'object') {
    const scalar = scalarFrom(value, as, UNKNOWN_ORDER);
    if (scalar === undefined) throw new LoadstoneError('invalid-request', `${name} must be ${EXPECTATIONS[as]}.`);
    return { value: scalar, warnings: as === 'form' ? misreadingsIn(read(JSON.stringify([value])), name) : [] };
  }
  if (value === null || value === 0) return { value: null, warnings: [] };
  checkDepth(value, name);
  const prototype = read(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  if (prototype.root) return { value: prototype.root, warnings: misreadingsIn(prototype, name) };
  throw new LoadstoneError('invalid-request', `${name} must be a JSON object or list. ${refusalOf(prototype)}`);
}

/** The file gets the value as it was read, so the document's own findings would no longer show these. */
function misreadingsIn({ reporter }: Document, name: string): Warning[] {
  return reporter
    .of({ path: '' })
    .filter(({ effect }) => effect === 'misread' || effect === 'ignored')
    .slice(0, MAX_WARNINGS_OF_A_VALUE)
    .map(({ code, message, hint }) => {
      const advice = code === 'jc-broken-reference' ? 'Its path starts at the value, not at the document.' : hint;
      return { code: 'ambiguous-json', message: `${name} is not stored as it is written. ${message} ${advice}` };
    });
}

function refusalOf({ reporter }: Document): string {
  return reporter.of({ path: '' }).find(({ effect }) => effect === 'refused')!.message;
}
