import { existsSync } from 'node:fs';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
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

/** One command's arguments, once they are parsed. */
export class Arguments {
  readonly operands: readonly string[];
  readonly #values: ReadonlyMap<string, readonly string[]>;

  /** @param values Of each flag that was given. A switch has none. */
  constructor(operands: readonly string[], values: ReadonlyMap<string, readonly string[]>) {
    this.operands = operands;
    this.#values = values;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  all(name: string): string[] {
    return [...(this.#values.get(name) ?? [])];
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
