// The API speaks of the calls of a request, and the user knows only their own lines.
import type { Call, Ran } from '../../../src/formats/papyrus/run/schemas.ts';

export function withoutCall(message: string): string {
  return message.replace(/^calls\[\d+\](?: \(.*?\))?: /, '');
}

/** Runs Lua on a document, or on an empty map. The last result is `=` and the returned value as text, or empty. */
export function luaCalls(code: string, document: string | undefined): Call[] {
  const read = document ? { call: 'JValue.readFromFile', args: [`Data/${document}`] } : { call: 'JMap.object' };
  // On the first line, so that errors have the user's own line numbers.
  const wrapped = `return (function(value) return value == nil and '' or '=' .. tostring(value) end)((function(...) ${code}\nend)())`;
  return [
    { ...read, as: 'jobject' },
    { call: 'JValue.evalLuaStr', args: [{ ref: 'jobject' }, wrapped] },
  ];
}

/** A run of `luaCalls`, as if it were the user's code alone. */
export function asLuaRun(ran: Ran, code: string): Ran {
  const lastLine = code.trimEnd().split(/\r\n?|\n/).length;
  const notes = ran.diagnostics.map((note) => {
    const text = note.message.replace(/^JValue\.evalLuaStr: (?:Lua failed, so the call gave its default: )?/, '');
    const [, line, rest] = (note.code === 'jc-lua-error' && /^code:(\d+): (.*)/s.exec(text)) || [];
    return rest === undefined
      ? { ...note, message: text }
      : { ...note, message: rest, line: Math.min(Number(line), lastLine) };
  });
  const returned = ran.results.at(-1) as string;
  return {
    ...ran,
    results: [returned === '' ? null : returned.slice(1)],
    log: notes.flatMap(({ code: kind, message }) => (kind === 'jc-lua-print' ? { call: 0, text: message } : [])),
    diagnostics: notes.filter(({ code: kind }) => kind !== 'jc-lua-print'),
  };
}
