import { judgeName } from '../../../core/behavior/judge.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { MAX_DIAGNOSTICS_PER_RULE } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { keyOf } from '../declaration.ts';
import { patchesCharacter } from '../definitions.ts';
import { integerIn } from '../havok/xml-objects.ts';
import { namesOf } from '../names.ts';
import { editIn, patchesOf, type GraphPatch } from '../patches/patch.ts';
import { diagnosticOf, type Fault } from './report.ts';

/** As a Float's bits, any smaller number is too near 0 to be meant. */
const SMALLEST_NORMAL_BITS = 0x800000;

export function checkPatches(set: ConfigSet): Diagnostic[] {
  return patchesOf(set)
    .flatMap(({ graphs }) => graphs)
    .flatMap((patch) => [
      ...patch.files.flatMap(([file, { reporter }]) => reporter.of(file)),
      ...[unevenLists(patch), mistypedValues(patch), removedNames(patch), undeclaredNames(set, patch)].flatMap(capped),
    ]);
}

function capped(faults: Iterable<Fault>): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const fault of faults) if (diagnostics.push(diagnosticOf(fault)) === MAX_DIAGNOSTICS_PER_RULE) break;
  return diagnostics;
}

function* unevenLists({ files, graph, added }: GraphPatch): Iterable<Fault> {
  // What a damaged file was meant to add is not known.
  if (files.some(([, { reporter }]) => reporter.refused)) return;
  const lists = (['variableNames', 'variableInfos', 'wordVariableValues'] as const).map((list) => editIn(files, list));
  const [names, types, values] = lists.map((found) => found?.edit.growth ?? 0);
  if (names === types && types === values) return;
  const first = added.find(({ kind }) => kind === 'variable');
  const message =
    `In ${quote(graph)}, the patch lengthens the variables' names by ${names}, their types by ${types} and their values by ${values}. ` +
    "These pair by position, so variables may get another's type or value, also those of later mods.";
  const { file } = first ?? lists.find((found) => found?.edit.growth)!;
  yield { file, code: 'behavior-patch-uneven', range: first?.range, message };
}

function* mistypedValues({ added }: GraphPatch): Iterable<Fault> {
  for (const { name, type, word } of added) {
    if (!word) continue;
    const bits = integerIn(word.text);
    if (!Number.isNaN(bits) && (type !== 2 || bits <= 0 || bits >= SMALLEST_NORMAL_BITS)) continue;
    const message = Number.isNaN(bits)
      ? `${quote(word.text)} is no whole number, so what ${quote(name)} starts as is not known.`
      : `A Float is written as its bits, so ${quote(name)} starts as nearly 0, not as ${bits}.`;
    const meant = Number(word.text);
    const isFloat = type === 2 && word.text !== '' && Number.isFinite(meant);
    const hint = isFloat ? `For ${meant}, write ${new Int32Array(Float32Array.of(meant).buffer)[0]}.` : undefined;
    yield { file: word.file, code: 'behavior-patch-value', range: word.range, message, hint };
  }
}

function* removedNames({ files, graph }: GraphPatch): Iterable<Fault> {
  for (const [file, { edits }] of files) {
    for (const { text, range } of [...(edits.eventNames?.removed ?? []), ...(edits.variableNames?.removed ?? [])]) {
      yield {
        file,
        code: 'behavior-patch-removes-name',
        range,
        message: `The patch removes ${quote(text)} from ${quote(graph)}.`,
      };
    }
  }
}

function* undeclaredNames(set: ConfigSet, patch: GraphPatch): Iterable<Fault> {
  if (!patchesCharacter(set, patch)) return;
  const names = namesOf(set);
  const own = new Set(patch.added.map(({ kind, name }) => keyOf(kind, name)));
  for (const [file, { uses }] of patch.files) {
    for (const { kind, name, range } of uses) {
      if (own.has(keyOf(kind, name)) || names.promisesOf(kind, name).length > 0) continue;
      const fault = judgeName(names, kind, name);
      if (!fault) continue;
      const message = `${fault.clause}, and using it does not declare it.`;
      yield { file, code: 'behavior-patch-undeclared-name', range, message, hint: fault.known && fault.hint() };
    }
  }
}
