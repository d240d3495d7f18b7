import type { Call } from '../../../src/formats/papyrus/run/schemas.ts';

export interface Statement {
  readonly line: number;
  readonly text: string;
  readonly call: Call;
}

export interface ScriptError {
  readonly line: number;
  readonly message: string;
}

const TOKEN = /;.*|"(?:[^"\\]|\\.)*"|-?0x[\da-f]+|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|[a-z_][\w.]*|\S/gi;
const NAME = /^[a-z_][\w.]*$/i;
const TYPES = /^(int|float|string|form|bool)$/i;
const ESCAPES = new Map([
  ['n', '\n'],
  ['t', '\t'],
]);
const CONSTANTS = new Map([
  ['none', null],
  ['true', true],
  ['false', false],
]);

/** Reads lines of Papyrus, such as `int m = JMap.object()`, as calls. A call inside another becomes one of its own. */
export function readScript(script: string): { statements: Statement[]; errors: ScriptError[] } {
  const statements: Statement[] = [];
  const errors: ScriptError[] = [];
  for (const [index, text] of script.split(/\r\n?|\n/).entries()) {
    try {
      statements.push(...new LineReader(text, index + 1).read());
    } catch (error) {
      errors.push({ line: index + 1, message: (error as Error).message });
    }
  }
  return { statements, errors };
}

class LineReader {
  readonly #text: string;
  readonly #line: number;
  readonly #tokens: RegExpExecArray[];
  readonly #statements: Statement[] = [];
  #at = 0;

  constructor(text: string, line: number) {
    this.#text = text;
    this.#line = line;
    this.#tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith(';'));
  }

  read(): Statement[] {
    if (this.#tokens.length === 0) return [];
    if (TYPES.test(this.#peek())) this.#at += this.#peek(1) === '[' ? 3 : 1;
    const name = this.#peek(1) === '=' && NAME.test(this.#peek()) ? this.#peek().toLowerCase() : undefined;
    if (name) this.#at += 2;
    this.#call(name);
    if (this.#peek()) this.#fail('the end of the line');
    return this.#statements;
  }

  #call(as: string | undefined): void {
    const name = this.#peek();
    if (!NAME.test(name) || this.#peek(1) !== '(') this.#fail('a call such as JMap.object()');
    const start = this.#tokens[this.#at]!.index;
    this.#at += 2;
    const args = this.#valuesUntil(')');
    const text = this.#text.slice(start, this.#tokens[this.#at - 1]!.index + 1);
    const [seconds] = args;
    const isWait = /^(utility\.)?wait$/i.test(name);
    if (isWait && (args.length !== 1 || typeof seconds !== 'number')) {
      throw new Error('Utility.Wait takes one number of seconds.');
    }
    this.#statements.push({
      line: this.#line,
      text,
      call: isWait ? { wait: seconds as number } : { call: name, args, as },
    });
  }

  #valuesUntil(end: string): unknown[] {
    const values: unknown[] = [];
    while (this.#peek() !== end) {
      if (values.length > 0) {
        if (this.#peek() !== ',') this.#fail(`a comma or ${end}`);
        this.#at++;
      }
      values.push(this.#value());
    }
    this.#at++;
    return values;
  }

  #value(): unknown {
    const token = this.#peek();
    if (this.#peek(1) === '(') {
      const ref = `line ${this.#line}, value ${this.#at}`;
      this.#call(ref);
      return { ref };
    }
    if (token === '"') throw new Error('This text has no closing quote.');
    if (!/^(["[\w]|-\d)/.test(token)) this.#fail('a value');
    this.#at++;
    if (token === '[') return this.#valuesUntil(']');
    if (token.startsWith('"'))
      return token.slice(1, -1).replace(/\\(.)/g, (_, next: string) => ESCAPES.get(next) ?? next);
    if (!NAME.test(token)) return token.startsWith('-') ? -Number(token.slice(1)) : Number(token);
    const name = token.toLowerCase();
    return CONSTANTS.has(name) ? CONSTANTS.get(name) : { ref: name };
  }

  #peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead]?.[0] ?? '';
  }

  #fail(expected: string): never {
    throw new Error(`Expected ${expected}, but found ${this.#peek() || 'the end of the line'}.`);
  }
}

/** The API names a call by its place in the request, and the user knows it by its line. */
export function byLine(message: string, statements: readonly Statement[]): string {
  return message.replace(/\bcalls\[(\d+)\]/g, (whole, index: string) => {
    const line = statements[Number(index)]?.line;
    return line ? `line ${line}` : whole;
  });
}

function papyrusText(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

export function startingScript(document: string | undefined): string {
  const reading = document && [
    `int config = JValue.readFromFile(${papyrusText(`Data/${document}`)})`,
    'JValue.count(config)',
    '',
  ];
  const lines = [
    '; One call a line. Type J to see the functions.',
    ...(reading || []),
    'int stats = JMap.object()',
    'JMap.setInt(stats, "level", 2)',
    'JMap.getInt(stats, "level")',
    '',
    '; Nothing retains it, so it is gone after ten seconds.',
    'Utility.Wait(15)',
    'JMap.getInt(stats, "level")',
  ];
  return `${lines.join('\n')}\n`;
}

/** Runs Lua on a document, or on an empty map, and gives whatever it returns as text. */
export function luaStatements(code: string, document: string | undefined): Statement[] {
  const read = document ? { call: 'JValue.readFromFile', args: [`Data/${document}`] } : { call: 'JMap.object' };
  // On the first line, so that errors name the user's own line numbers.
  const wrapped = `return tostring((function(...) ${code}\nend)())`;
  return [
    { line: 0, text: 'jobject', call: { ...read, as: 'jobject' } },
    { line: 0, text: 'Your script returns', call: { call: 'JValue.evalLuaStr', args: [{ ref: 'jobject' }, wrapped] } },
  ];
}
