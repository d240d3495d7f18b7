// What other formats may import of this one.
export { checkArgumentCount, readArguments } from './calls/arguments.ts';
export { pluginNameOf } from './calls/functions/plugin-names.ts';
export { ONLY_THE_GAME, type JcFunction, type Parameter, type PapyrusType } from './calls/functions/signature.ts';
export {
  explainUnknown,
  functionNamed,
  isPluginScript,
  isUnsupported,
  plainSpelling,
} from './calls/functions/table.ts';
export { normaliseName } from './calls/game-files.ts';
export { jdbRows, MAX_JDB_ROWS } from './calls/jdb-tree.ts';
export { hasExtension } from './calls/json-files.ts';
export { MAX_CALLS, MAX_SAVE_CONTENT, MAX_SAVE_LENGTH, MAX_WAIT_SECONDS, RUN_DEADLINE_MS } from './calls/limits.ts';
export { NOTE_CODES } from './calls/note-codes.ts';
export { describeSite, type Site } from './calls/origin.ts';
export { Run, type Callee, type Passed } from './calls/run.ts';
export { PLAIN } from './calls/save.ts';
export { Budget, QUICK_WORK } from './model/budget.ts';
export { Float } from './model/float.ts';
export { Form, FORM_PREFIX, formOf, NO_FORM, parseForm } from './model/form.ts';
export { EXPECTATIONS, scalarFrom } from './model/given.ts';
export { compareFolded, foldCase } from './model/text.ts';
export { convert, scalarJson } from './model/values.ts';
export { Miss } from './paths/follow.ts';
export { explainMiss } from './paths/reasons.ts';
export { solvePath } from './paths/solve.ts';
export { stepAt } from './paths/steps.ts';
export { documentOf, loadOrderOf } from './source.ts';
