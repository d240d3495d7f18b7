// What the name in a call without an object stands for.
import { closest, didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import {
  explainUnknown,
  functionNamed,
  isPluginScript,
  isUnsupported,
  PLAIN,
  plainSpelling,
  type Callee,
} from '../../jcontainers/provides.ts';
import { domainAmong } from '../domains.ts';
import { gameLineOf, gameResultOf } from '../game-types.ts';
import type { Routine, Word } from '../syntax/tree.ts';
import { LIBRARY } from './library.ts';
import { declaredIn, type Found, type Program, type ScriptClass } from './program.ts';
import { refuse } from './refusal.ts';
import type { Unit } from './unit.ts';

export type Target =
  | { readonly kind: 'containers'; readonly callee: Callee }
  | { readonly kind: 'global'; readonly found: Found<Routine> }
  /** A function of this script's one instance. */
  | { readonly kind: 'instance'; readonly script: ScriptClass }
  | { readonly kind: 'self' }
  /** One of these types has it. */
  | { readonly kind: 'native'; readonly types: readonly Word[] };

const COMMON_SCRIPTS = [
  'JValue',
  'JArray',
  'JMap',
  'JFormMap',
  'JIntMap',
  'JFormDB',
  'JContainers',
  'Utility',
  'Debug',
];

function inContainers(name: string, domain: string): Target {
  return { kind: 'containers', callee: { entry: functionNamed(name) ?? refuse(explainUnknown(name)), domain } };
}

function isContainersFunction(name: string | undefined): name is string {
  return name !== undefined && (functionNamed(name) !== undefined || isUnsupported(name));
}

/** `Script.Function`. Undefined if the script is none of JContainers' or the source's. */
export function targetIn(program: Program, script: Word, name: Word): Target | undefined {
  if (isPluginScript(script.key)) return inContainers(`${script.text}.${name.text}`, PLAIN);
  const own = program.classNamed(script);
  const found = own && declaredIn(own.line, name.key);
  const plain = plainSpelling(name.text);
  if (plain && !found?.member.body && (!found || isContainersFunction(plain))) return inContainers(plain, script.text);
  if (!own) return undefined;
  return found?.member.isGlobal ? { kind: 'global', found } : { kind: 'instance', script: own };
}

/** The script that an unknown one is probably a slip for. */
export function scriptMeant({ text, key }: Word): string | undefined {
  return gameLineOf(key).length > 0 || key.length < 4
    ? undefined
    : closest(
        text,
        COMMON_SCRIPTS.filter((name) => Math.abs(name.length - key.length) < 2),
      );
}

/** `Function` alone: the script's own, an imported one, or one of the game's on Self. */
export function targetOfBare({ around: { program, owner }, self }: Unit, name: Word): Target {
  const { key, text } = name;
  const own = owner && declaredIn(owner.line, key);
  if (own?.member.isGlobal) return targetIn(program, own.owner.name, name)!;
  if (own) return self ? { kind: 'self' } : refuse(`${text} needs an object, and a Global function has none.`);
  if (self && (key === 'getstate' || key === 'gotostate')) return { kind: 'self' };

  const imports = owner?.script.imports ?? [];
  const lacking: Word[] = [];
  for (const script of imports) {
    if (isContainersFunction(`${script.key}.${key}`)) return inContainers(`${script.text}.${text}`, PLAIN);
    if (isPluginScript(script.key)) continue;
    const imported = program.classNamed(script);
    if (imported && declaredIn(imported.line, key)?.member.isGlobal) return targetIn(program, script, name)!;
    if (!imported) lacking.push(script);
  }
  const plain = plainSpelling(text);
  const domain = plain && domainAmong(program.set, imports, key);
  if (domain) return inContainers(plain, domain.text);

  const giving = lacking.find((script) => LIBRARY.has(`${script.key}.${key}`));
  if (giving) return { kind: 'native', types: [giving] };
  if (self?.base && gameResultOf(self.base.key, key)) return { kind: 'self' };
  const games = lacking.find((script) => gameLineOf(script.key).length > 0 && gameResultOf(script.key, key));
  if (games) return { kind: 'native', types: [games] };
  const unknown = lacking.filter((script) => gameLineOf(script.key).length === 0);
  if (self && unknown.length === 0 && (self.base || lacking.length === 0)) return { kind: 'self' };
  if (lacking.length > 0)
    return { kind: 'native', types: [unknown.length > 0 ? unknown : lacking, self?.base ?? []].flat() };
  const names = owner?.script.routines.map((routine) => routine.name.text) ?? [];
  const hint = key === 'wait' ? 'Write Utility.Wait.' : 'Put the name of its script in front, as in JMap.object().';
  return refuse(`There is no function ${quote(text)}.`, didYouMean(text, names) ?? hint);
}
