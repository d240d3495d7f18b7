// The natives that need no game.
import { catalogOf } from '../../../core/catalog.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { parseIdentifier, type LocalFormId } from '../../../core/forms/identifier.ts';
import { convert, Float, foldCase, formOf, MAX_WAIT_SECONDS, NO_FORM, type Form } from '../../jcontainers/provides.ts';
import { formFromFile } from '../checks/forms.ts';
import { typeNamed } from '../game-types.ts';
import { gameOf } from '../source.ts';
import { parseScript } from '../syntax/parse.ts';
import type { Routine } from '../syntax/tree.ts';
import type { Machine } from './machine.ts';
import { ScriptArray, STRING, type Value } from './values.ts';

/** Undefined leaves the answer to the game. */
type Implementation = (machine: Machine, ...args: never[]) => Value | undefined;

export interface LibraryFunction {
  readonly header: Routine;
  readonly run: (machine: Machine, args: readonly Value[]) => Value | undefined;
}

const PLAYER_ID = 0x14;
const ABSENT_PLUGIN = 255;
const DEGREE = Math.PI / 180;

function formFrom(machine: Machine, id: number, plugin: string): Form | null {
  const { run, program } = machine;
  const none = (why: string): null => {
    machine.note('psc-form-not-found', () => `${why}, so GetFormFromFile gave None.`);
    return null;
  };
  const wanted = formFromFile(id, plugin);
  if (!wanted) return none(`${quote(plugin)} is no plugin’s name`);
  if (!run.order.loads(plugin)) return none(`The load order lacks ${quote(plugin)}`);
  const found = catalogOf(program.set).lookup(wanted);
  if (found.status === 'missing')
    return none(`${quote(found.plugin)} ${found.deleted ? 'deletes' : 'lacks'} the form ${wanted.text}`);
  const form = formOf(
    plugin,
    found.status === 'found' ? (parseIdentifier(found.record.id) as LocalFormId).id : wanted.id,
  );
  return form === NO_FORM ? null : form;
}

function wait(machine: Machine, seconds: Float): null {
  // Seven digits, so that a hundred waits of 0.1 make exactly ten seconds.
  machine.wait(Math.min(MAX_WAIT_SECONDS, Math.max(0, Number(seconds.value.toPrecision(7)) || 0)));
  return null;
}

function print(machine: Machine, text: string): null {
  machine.record(machine.log, () => text);
  return null;
}

function resized(machine: Machine, type: string, source: ScriptArray | null, size: number, fill: Value): Value {
  machine.makeRoom(size);
  const kept = source?.values ?? [];
  return new ScriptArray(
    typeNamed(type),
    Array.from({ length: Math.max(0, size) }, (_, at) => (at < kept.length ? (kept[at] as Value) : fill)),
  );
}

/** At each of the delimiter's characters. Empty parts are dropped. */
function split(machine: Machine, text: string, delimiter: string): ScriptArray {
  const cuts = new Set(foldCase(delimiter));
  const parts = [''];
  machine.makeRoom(0, text.length);
  for (const character of text) {
    if (cuts.has(foldCase(character))) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return new ScriptArray(STRING, parts.filter(Boolean));
}

const onFloat =
  (apply: (value: number) => number) =>
  (_: Machine, { value }: Float): Float =>
    new Float(apply(value));
const rounding =
  (apply: (value: number) => number) =>
  (_: Machine, { value }: Float): Value =>
    convert(new Float(apply(value)), 'int') as number;
const onInts =
  (apply: (a: number, b: number) => number) =>
  (_: Machine, a: number, b: number): number =>
    apply(a, b) | 0;

/** SKSE counts bytes, in the code page that the script was compiled in. */
function onAscii<Rest extends unknown[]>(apply: (text: string, ...rest: Rest) => Value | undefined) {
  return (_: Machine, text: string, ...rest: Rest): Value | undefined =>
    /[\x80-\uffff]/.test(text) ? undefined : apply(text, ...rest);
}

const IMPLEMENTATIONS: Readonly<Record<string, Readonly<Record<string, Implementation>>>> = {
  Game: {
    'GetFormFromFile(Int aiFormID, String asFilename)': formFrom,
    'GetPlayer()': ({ program }) =>
      formOf(gameOf(program.set).game === 'fallout4' ? 'Fallout4.esm' : 'Skyrim.esm', PLAYER_ID),
    'IsPluginInstalled(String name)': ({ run: { order } }, name: string) =>
      order.plugins && name !== '' && order.loads(name),
    'GetModByName(String name)': ({ run: { order } }, name: string) => (order.loads(name) ? undefined : ABSENT_PLUGIN),
  },
  Debug: {
    'Trace(String asTextToPrint, Int aiSeverity = 0)': print,
    'Notification(String asNotificationText)': print,
    'MessageBox(String asMessageBoxText)': print,
    'SendAnimationEvent(ObjectReference arRef, String asEventName)': () => null,
  },
  Utility: {
    'Wait(Float afSeconds)': wait,
    'WaitMenuMode(Float afSeconds)': wait,
    ...Object.fromEntries(
      Object.entries({ Int: '0', Float: '0.0', Bool: 'False', String: '""', Form: 'None', Alias: 'None' }).flatMap(
        ([type, unset]): [string, Implementation][] => [
          [
            `Create${type}Array(Int size, ${type} fill = ${unset})`,
            (machine, size: number, fill: Value) => resized(machine, type, null, size, fill),
          ],
          [
            `Resize${type}Array(${type}[] source, Int size, ${type} fill = ${unset})`,
            (machine, source: ScriptArray | null, size: number, fill: Value) =>
              resized(machine, type, source, size, fill),
          ],
        ],
      ),
    ),
  },
  Math: {
    'Abs(Float afValue)': onFloat(Math.abs),
    'Sqrt(Float afValue)': onFloat(Math.sqrt),
    'Log(Float arg1)': onFloat(Math.log),
    'Sin(Float afValue)': onFloat((angle) => Math.sin(angle * DEGREE)),
    'Cos(Float afValue)': onFloat((angle) => Math.cos(angle * DEGREE)),
    'Tan(Float afValue)': onFloat((angle) => Math.tan(angle * DEGREE)),
    'Asin(Float afValue)': onFloat((value) => Math.asin(value) / DEGREE),
    'Acos(Float afValue)': onFloat((value) => Math.acos(value) / DEGREE),
    'Atan(Float afValue)': onFloat((value) => Math.atan(value) / DEGREE),
    'DegreesToRadians(Float afDegrees)': onFloat((angle) => angle * DEGREE),
    'RadiansToDegrees(Float afRadians)': onFloat((angle) => angle / DEGREE),
    'Floor(Float afValue)': rounding(Math.floor),
    'Ceiling(Float afValue)': rounding(Math.ceil),
    'Pow(Float x, Float y)': (_, x: Float, y: Float) => new Float(x.value ** y.value),
    'Min(Float afValue1, Float afValue2)': (_, a: Float, b: Float) => (a.value < b.value ? a : b),
    'Max(Float afValue1, Float afValue2)': (_, a: Float, b: Float) => (a.value > b.value ? a : b),
    'LeftShift(Int value, Int shiftBy)': onInts((a, b) => (b >>> 0 < 32 ? a << b : 0)),
    'RightShift(Int value, Int shiftBy)': onInts((a, b) => (b >>> 0 < 32 ? a >>> b : 0)),
    'LogicalAnd(Int arg1, Int arg2)': onInts((a, b) => a & b),
    'LogicalOr(Int arg1, Int arg2)': onInts((a, b) => a | b),
    'LogicalXor(Int arg1, Int arg2)': onInts((a, b) => a ^ b),
    'LogicalNot(Int arg1)': (_, value: number) => ~value,
  },
  StringUtil: {
    'GetLength(String s)': onAscii((text) => text.length),
    'GetNthChar(String s, Int index)': onAscii((text, index: number) => text.charAt(index)),
    'IsLetter(String c)': onAscii((text) => /^[a-z]/i.test(text)),
    'IsDigit(String c)': onAscii((text) => /^\d/.test(text)),
    'IsPunctuation(String c)': onAscii((text) => /^[!-/:-@[-`{-~]/.test(text)),
    'IsPrintable(String c)': onAscii((text) => /^[ -~]/.test(text)),
    'AsOrd(String c)': onAscii((text) => text.charCodeAt(0) || 0),
    'AsChar(Int c)': (_, code: number) => (code > 0 && code < 128 ? String.fromCharCode(code) : undefined),
    'Find(String s, String toFind, Int startIndex = 0)': onAscii((text, wanted: string, start: number) =>
      start < 0 || start >= text.length ? -1 : foldCase(text).indexOf(foldCase(wanted), start),
    ),
    'Substring(String s, Int startIndex, Int len = 0)': onAscii((text, start: number, length: number) =>
      start < 0 ? '' : text.slice(start, length > 0 ? start + length : undefined),
    ),
    'Split(String s, String delim)': split,
  },
};

/** By `script.function` in lower case. */
export const LIBRARY: ReadonlyMap<string, LibraryFunction> = new Map(
  Object.entries(IMPLEMENTATIONS).flatMap(([script, functions]) =>
    Object.entries(functions).map(([signature, implementation]): [string, LibraryFunction] => {
      const header = parseScript(`ScriptName ${script}\nFunction ${signature} Global Native`).tree!.routines[0]!;
      const run: LibraryFunction['run'] = (machine, args) => implementation(machine, ...(args as never[]));
      return [`${script.toLowerCase()}.${header.name.key}`, { header, run }];
    }),
  ),
);
