import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { didYouMean } from '../core/diagnostics/suggest.ts';
import { listOf, quote } from '../core/diagnostics/wording.ts';

export interface Flag {
  /** What its value is called in the help. Without one, it is a switch. */
  readonly value?: string;
  readonly repeats?: boolean;
  readonly help: string;
}

export interface Syntax {
  /** `[NAME]` may be left out, and `NAME...` repeats. */
  readonly operands: readonly string[];
  readonly flags: Readonly<Record<string, Flag>>;
}

export function wrongCall(message: string): LoadstoneError {
  return new LoadstoneError('invalid-request', message);
}

/** One command's arguments, checked against its syntax. */
export class Arguments {
  readonly operands: string[] = [];
  readonly #values = new Map<string, string[]>();

  constructor(args: readonly string[], { operands, flags }: Syntax) {
    const options = Object.fromEntries(
      Object.entries(flags).map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean' } as const]),
    );
    for (const token of parseArgs({ args: [...args], options, strict: false, tokens: true }).tokens) {
      if (token.kind === 'positional') this.operands.push(token.value);
      if (token.kind !== 'option') continue;
      const { name, rawName, value, inlineValue } = token;
      const flag = Object.hasOwn(flags, name) ? flags[name] : undefined;
      if (!flag) {
        const known = Object.keys(flags).map((other) => `--${other}`);
        throw wrongCall(`There is no option ${quote(rawName)}. ${didYouMean(rawName, known) ?? ''}`.trim());
      }
      if (flag.value && (value === undefined || (!inlineValue && value.startsWith('--')))) {
        throw wrongCall(`${rawName} needs a value: ${rawName} ${flag.value}`);
      }
      if (!flag.value && value !== undefined) throw wrongCall(`${rawName} takes no value.`);
      if (flag.value && !flag.repeats && this.has(name)) throw wrongCall(`${rawName} is given twice.`);
      this.#values.set(name, [...this.all(name), value ?? '']);
    }
    const absent = operands.slice(this.operands.length).find((name) => !name.startsWith('['));
    if (absent) throw wrongCall(`${absent} is missing.`);
    const extra = operands.at(-1)?.includes('...') ? undefined : this.operands[operands.length];
    if (extra !== undefined) throw wrongCall(`${quote(extra)} is one argument too many. Quote a path that has spaces.`);
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  required(name: string): string {
    const value = this.text(name);
    if (value === undefined) throw wrongCall(`--${name} is missing.`);
    return value;
  }

  path(name: string): string | undefined {
    const value = this.text(name);
    return value && pathOf(value);
  }

  count(name: string): number | undefined {
    const value = this.text(name);
    if (value === undefined || /^[1-9]\d{0,8}$/.test(value)) return value === undefined ? undefined : Number(value);
    throw wrongCall(`--${name} takes a whole number from 1, not ${quote(value)}.`);
  }

  oneOf<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.text(name);
    if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
    throw wrongCall(`--${name} takes ${listOf(choices, 'or', Infinity)}, not ${quote(value)}.`);
  }
}

/** Forgives what Windows habits do to a path: `"C:\Mod\"` arrives as `C:\Mod"`, and scripts carry backslashes elsewhere. */
export function pathOf(written: string): string {
  if (existsSync(written)) return written;
  const unquoted = written.replace(/"$/, '');
  return process.platform === 'win32' ? unquoted : unquoted.replaceAll('\\', '/');
}
