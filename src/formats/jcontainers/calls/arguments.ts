import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import type { Container } from '../model/containers.ts';
import { NO_FORM, parseForm } from '../model/form.ts';
import { EXPECTATIONS, scalarFrom } from '../model/given.ts';
import type { ElementType, JcFunction, Parameter } from './functions/signature.ts';
import { functionNamed, FUNCTIONS } from './functions/table.ts';
import type { Game } from './game.ts';
import { SECOND } from './heap.ts';
import { signatureOf } from './reference.ts';
import type { Call } from './schemas.ts';

const WANTED: Readonly<Record<ElementType, string>> = {
  ...EXPECTATIONS,
  bool: 'true or false',
  object: 'an object: {"ref": "name"}, an identifier or 0',
};
const LEFT_OUT = /^(?:JAtomic|JString|JLua)\.|\.(?:addFromFormList|writeTo\w+PArray|enableAPILog)$/i;

function invalidCall(position: number, name: string | undefined, problem: string): LoadstoneError {
  const subject = name === undefined ? `calls[${position}]` : `calls[${position}] (${name})`;
  return new LoadstoneError('invalid-call', `${subject}: ${problem}`, { call: position });
}

/** The function of each call, and undefined for a wait. Checks what can be checked before anything runs. */
export function functionsFor(calls: readonly Call[]): (JcFunction | undefined)[] {
  return calls.map(({ call, args, as, wait }, position) => {
    if (call === undefined || wait !== undefined) {
      if (wait !== undefined && call === undefined && !args && as === undefined) return undefined;
      throw invalidCall(position, undefined, 'Give either "call", with any "args" and "as", or "wait" alone.');
    }
    const entry = functionNamed(call);
    if (!entry) {
      const names = FUNCTIONS.map(({ name }) => name);
      const hint = LEFT_OUT.test(call) ? 'The plugin has it, but Loadstone does not.' : didYouMean(call, names);
      throw invalidCall(
        position,
        undefined,
        `There is no function ${quote(call)}. ${hint ?? 'GET /jc/functions lists them.'}`,
      );
    }
    const given = args?.length ?? 0;
    const { parameters } = entry;
    if (given > parameters.length || (given < parameters.length && parameters[given]!.default === undefined)) {
      throw invalidCall(position, entry.name, `It got ${countOf(given, 'argument')}, but it is ${signatureOf(entry)}.`);
    }
    return entry;
  });
}

/** Turns the JSON of a call's arguments into what its function takes. */
export class Arguments {
  /** Earlier results, by their `as`. */
  readonly named = new Map<string, unknown>();
  readonly #game: Game;
  readonly #functions: readonly (JcFunction | undefined)[];

  constructor(game: Game, functions: readonly (JcFunction | undefined)[]) {
    this.#game = game;
    this.#functions = functions;
  }

  read(entry: JcFunction, args: readonly unknown[] = []): unknown[] {
    return entry.parameters.map((parameter, index) => {
      const given = this.#dereference(index < args.length ? args[index] : parameter.default);
      if (!parameter.type.endsWith('[]')) return this.#element(given, parameter.type as ElementType, parameter, entry);
      const type = parameter.type.slice(0, -2) as ElementType;
      if (!Array.isArray(given)) throw this.#invalid(`"${parameter.name}" must be a list, each value ${WANTED[type]}.`);
      return given.map((element) => this.#element(this.#dereference(element), type, parameter, entry));
    });
  }

  /** Such as "made by calls[3] (JMap.object)". */
  origin(madeBy: number | null): string {
    return madeBy === null ? 'loaded from the save' : `made by calls[${madeBy}] (${this.#functions[madeBy]!.name})`;
  }

  #dereference(given: unknown): unknown {
    if (typeof given !== 'object' || given === null || !('ref' in given)) return given;
    const { ref } = given;
    if (typeof ref !== 'string' || Object.keys(given).length > 1)
      throw this.#invalid('Write a ref as {"ref": "name"}.');
    if (this.named.has(ref)) return this.named.get(ref);
    throw this.#invalid(
      `No earlier call has "as": ${quote(ref)}. ${didYouMean(ref, this.named.keys()) ?? ''}`.trimEnd(),
    );
  }

  #element(given: unknown, type: ElementType, parameter: Parameter, entry: JcFunction): unknown {
    const { order, notes, budget } = this.#game;
    if (typeof given === 'string') budget.spend(given.length / 16);
    let value: unknown;
    if (type === 'bool') value = typeof given === 'boolean' ? given : undefined;
    else if (type === 'object') {
      const isIdentifier = Number.isInteger(given) && Math.abs(given as number) <= 2 ** 32;
      value = isIdentifier ? this.#object(given as number, parameter, entry) : undefined;
    }
    // The manual writes "no tag" as None.
    else value = given === null && parameter.name === 'tag' ? '' : scalarFrom(given, type, order);
    if (value === undefined) {
      const got =
        typeof given === 'string' ? quote(given) : given && typeof given === 'object' ? 'that JSON' : String(given);
      throw this.#invalid(`"${parameter.name}" must be ${WANTED[type]}, not ${got}. It is ${signatureOf(entry)}.`);
    }
    if (value === NO_FORM && given !== null && parseForm(given as string) !== NO_FORM) {
      notes.add('jc-form-lost', `The load order lacks the plugin of ${quote(given as string)}, so the form is None.`);
    }
    return value;
  }

  #object(id: number, { name, needs }: Parameter, { probes }: JcFunction): Container | null {
    const { heap, notes } = this.#game;
    const life = heap.find(id);
    if (!life) {
      if (id !== 0) this.#reportDead(id, probes);
      else if (needs) notes.add('jc-zero-object', `"${name}" is 0, which is no object, so the call gave its default.`);
      return null;
    }
    const { container } = life;
    if (needs && needs !== 'any' && needs !== container.kind) {
      const message = `Object ${id} is a ${container.kind}, not a ${needs}, so it acts as 0.`;
      notes.add('jc-wrong-container', message, { object: id });
      return null;
    }
    if (life.expiry !== Infinity && life.pluginExpiry <= heap.now && life.pluginExpiry < life.expiry) {
      const message =
        `Object ${id} lost its owner while it was young. The manual then gives it 10 seconds, but the plugin may ` +
        'give it under 2, and may have destroyed it by now. Retain it.';
      notes.add('jc-plugin-differs', message, { object: id });
    }
    return container;
  }

  #reportDead(id: number, probes = false): void {
    const { heap, notes } = this.#game;
    const grave = heap.graveOf(id);
    if (!grave && (id < 0 || id >= heap.nextId)) {
      if (!probes) notes.add('jc-unknown-object', `No object has the identifier ${id}, so it acts as 0.`);
      return;
    }
    const fate = grave
      ? `The ${grave.kind} ${id}, ${this.origin(grave.madeBy)}, was destroyed at ${grave.diedAt / SECOND} seconds, since nothing owned it.`
      : `Object ${id} was destroyed before the save was made, or freed when it loaded, since nothing owned it.`;
    const details = { object: id, ...(grave?.madeBy != null && { madeBy: grave.madeBy }) };
    if (probes) notes.add('jc-object-gone', fate, details);
    else notes.add('jc-destroyed-object', `${fate} It acts as 0. Retain it, or store it in JDB or a pool.`, details);
  }

  #invalid(problem: string): LoadstoneError {
    const { call, name } = this.#game.notes;
    return invalidCall(call!, name, problem);
  }
}
