// What each of a request's calls stands for. All of this is checked before anything runs.
import { ConfigSet } from '../../../core/config-set.ts';
import { LineIndex } from '../../../core/diagnostics/positions.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { countOf, listOf, quote } from '../../../core/diagnostics/wording.ts';
import { checkArgumentCount, explainUnknown, functionNamed, PLAIN, type Callee } from '../../jcontainers/provides.ts';
import { scriptFilesOf, stemOf } from '../source.ts';
import { parseStatements } from '../syntax/parse.ts';
import { spellType, type Routine, type Statement, type Type, type Word } from '../syntax/tree.ts';
import { targetIn } from './callees.ts';
import { scriptTypeOf } from './containers.ts';
import { declaredIn, Program, syntaxError, type Found, type ScriptClass } from './program.ts';
import { refuse } from './refusal.ts';
import type { Call } from './schemas.ts';

export type Plan =
  | { readonly kind: 'wait'; readonly seconds: number }
  | { readonly kind: 'reload' }
  | { readonly kind: 'containers'; readonly callee: Callee }
  | {
      readonly kind: 'statements';
      readonly text: string;
      readonly lines: LineIndex;
      readonly body: readonly Statement[];
    }
  /** GetState and GoToState are declared nowhere. */
  | {
      readonly kind: 'script';
      readonly script: ScriptClass;
      readonly name: Word;
      readonly found: Found<Routine> | undefined;
    };

const wordOf = (text: string): Word => ({ text, key: text.toLowerCase() });

export function planOf(program: Program, { call, args, as, papyrus, wait, reload }: Call): Plan {
  const kinds =
    Number(call !== undefined) + Number(papyrus !== undefined) + Number(wait !== undefined) + Number(reload === true);
  if (
    kinds !== 1 ||
    (args && call === undefined) ||
    (as !== undefined && call === undefined && papyrus === undefined)
  ) {
    refuse('Give either "call", with any "args" and "as"; or "papyrus", with any "as"; or "wait" or "reload" alone.');
  }
  if (call !== undefined) return planCall(program, call, args?.length ?? 0);
  if (papyrus === undefined) return wait === undefined ? { kind: 'reload' } : { kind: 'wait', seconds: wait };
  const text = papyrus.replace(/^\ufeff/, '');
  const lines = new LineIndex(text);
  const { tree, problem } = parseStatements(text);
  if (problem) throw syntaxError(problem, lines.rangeOf(problem));
  return { kind: 'statements', text, lines, body: tree };
}

function planCall(program: Program, call: string, given: number): Plan {
  const entry = functionNamed(call);
  const [scriptName, name] = partsOf(call);
  const target = entry
    ? ({ kind: 'containers', callee: { entry, domain: PLAIN } } as const)
    : scriptName.key !== '' && targetIn(program, scriptName, name);
  if (!target) {
    const stems = scriptFilesOf(program.set).map(({ path }) => stemOf(path));
    const meant = didYouMean(scriptName.text, stems);
    if (stems.length === 0) refuse(explainUnknown(call));
    if (scriptName.key === '')
      refuse(`There is no function ${quote(call)}. Put the name of its script in front, with a dot.`);
    refuse(`There is no function ${quote(call)}: the source has no such script.`, meant ?? `It has ${listOf(stems)}.`);
  }
  if (target.kind === 'containers') {
    checkArgumentCount(target.callee.entry, given);
    return target;
  }
  const script = program.classNamed(scriptName)!;
  const found = declaredIn(script.line, name.key);
  if (!found && name.key !== 'getstate' && name.key !== 'gotostate') {
    const names = script.line.flatMap((owner) => owner.script.routines.map((routine) => routine.name.text));
    refuse(`${script.name.text} has no function or event ${quote(name.text)}.`, didYouMean(name.text, names));
  }
  const parameters = found?.member.parameters;
  if (parameters && (given > parameters.length || parameters.slice(given).some(({ value }) => !value))) {
    refuse(`It got ${countOf(given, 'argument')}, but it is ${signatureOf(found)}.`);
  }
  return { kind: 'script', script, name, found };
}

/** The types of a function's parameters. Empty if there is no such function, which a run then says. */
export function parameterTypesOf(set: ConfigSet, call: string): Type[] {
  const entry = functionNamed(call);
  if (entry) return entry.parameters.map(({ type }) => scriptTypeOf(type));
  const [script, name] = partsOf(call);
  const line = new Program(set).classNamed(script)?.line ?? [];
  return declaredIn(line, name.key)?.member.parameters.map(({ type }) => type) ?? [];
}

/** At the first dot, since the name of another object's event has one too. */
function partsOf(call: string): [script: Word, name: Word] {
  const dot = call.indexOf('.');
  return [wordOf(call.slice(0, Math.max(0, dot))), wordOf(call.slice(dot + 1))];
}

function signatureOf({ owner, member: { name, parameters } }: Found<Routine>): string {
  const spelled = parameters.map(({ name: { text }, type, value }) => {
    return `${spellType(type)} ${text}${value ? ` = ${owner.text.text.slice(value.start, value.end)}` : ''}`;
  });
  return `${name.text}(${spelled.join(', ')})`;
}
