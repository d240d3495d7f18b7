import type { LineIndex, Span } from '../../../core/diagnostics/positions.ts';
import { startOf } from '../../../core/diagnostics/wording.ts';
import type { Run, Site } from '../../jcontainers/provides.ts';
import {
  MAX_ARRAY_LENGTH,
  MAX_CALL_DEPTH,
  MAX_LOCALS,
  MAX_LOG_LINES,
  MAX_STEPS,
  MAX_TRACE_STEPS,
  MAX_WAITS,
} from '../limits.ts';
import type { Routine } from '../syntax/tree.ts';
import type { Natives } from './natives.ts';
import { SCRIPT_NOTES, type ScriptNoteCode } from './note-codes.ts';
import type { Found, Program, ScriptClass } from './program.ts';
import { exceed } from './refusal.ts';
import { ScriptArray, type Instance, type Value } from './values.ts';

/** Takes its operands from the machine's stack, and leaves its result there. */
export type Instruction = (machine: Machine, frame: Frame) => void;

/** A function, ready to run. */
export interface Code {
  readonly instructions: readonly Instruction[];
  /** What its variables start as, the parameters first. */
  readonly locals: readonly Value[];
  /** Undefined for code that has no text. A diagnostic then has the caller's line. */
  readonly source?: {
    readonly owner: ScriptClass | undefined;
    readonly lines: LineIndex;
    /** One for each instruction. */
    readonly spans: readonly Span[];
    readonly sites: Map<Span, Site>;
  };
}

export interface Frame {
  readonly code: Code;
  readonly locals: Value[];
  readonly self: Instance | undefined;
  readonly caller: Frame | undefined;
  /** The position of the next instruction. */
  next: number;
}

/** A line of a trace or of the log. */
export interface Step {
  readonly call: number;
  readonly path?: string;
  readonly line?: number;
  readonly text: string;
}

/** The first entries of a list, and how many more there were. */
export class Steps {
  readonly list: Step[] = [];
  omitted = 0;
  readonly most: number;

  constructor(most: number) {
    this.most = most;
  }
}

const MAX_STEP_LENGTH = 1000;
/** In steps. */
const COST_OF_A_NOTE = 25;
const CHARACTERS_PER_UNIT = 8;
/** An element takes as much memory as several characters. */
const COST_OF_AN_ELEMENT = 4;

export const RETURN: Instruction = (machine) => machine.leave();
export const DISCARD: Instruction = ({ stack }) => void stack.pop();

/**
 * Runs instructions. It keeps its own stack of calls, so that the depth of recursion is a stated limit and not
 * JavaScript's, and so that it can pause while Lua starts.
 */
export class Machine {
  readonly run: Run;
  readonly program: Program;
  readonly natives: Natives;
  readonly codeOf: (routine: Found<Routine>) => Code;
  readonly stack: Value[] = [];
  readonly log = new Steps(MAX_LOG_LINES);
  /** Undefined unless the request asks for it. */
  readonly trace: Steps | undefined;
  /** The position in the request's `calls`. */
  call = 0;
  #frame: Frame | undefined;
  #depth = 0;
  #locals = 0;
  #steps = 0;
  #waits = 0;
  #pause: Promise<void> | undefined;

  constructor(parts: Pick<Machine, 'run' | 'program' | 'natives' | 'codeOf'>, isTraced: boolean) {
    this.run = parts.run;
    this.program = parts.program;
    this.natives = parts.natives;
    this.codeOf = parts.codeOf;
    this.trace = isTraced ? new Steps(MAX_TRACE_STEPS) : undefined;
  }

  /** The line that is running. */
  get site(): Site | undefined {
    const frame = this.#innermostWithText();
    if (!frame) return undefined;
    const { owner, lines, spans, sites } = frame.code.source!;
    const span = spans[Math.max(0, frame.next - 1)]!;
    let site = sites.get(span);
    if (!site) sites.set(span, (site = { ...(owner && { path: owner.path }), ...lines.rangeOf(span) }));
    return site;
  }

  /** The script that is running. */
  get owner(): ScriptClass | undefined {
    return this.#innermostWithText()?.code.source!.owner;
  }

  async execute(code: Code): Promise<Value> {
    this.enter(code, [], undefined);
    for (this.#spin(); this.#pause; this.#spin()) {
      await this.#pause;
      this.#pause = undefined;
    }
    return this.pop();
  }

  pop(): Value {
    return this.stack.pop() as Value;
  }

  /** The code runs next, and leaves its result on the stack. */
  enter(code: Code, args: readonly Value[], self: Instance | undefined): void {
    if (this.#depth >= MAX_CALL_DEPTH || this.#locals + code.locals.length > MAX_LOCALS) {
      exceed(
        `Functions have called one another ${this.#depth} deep. Look for a function that calls itself without end.`,
      );
    }
    this.#depth++;
    this.#locals += code.locals.length;
    this.charge(code.locals.length >> 3);
    const locals = code.locals.slice();
    for (let index = 0; index < args.length; index++) locals[index] = args[index] as Value;
    this.#frame = { code, locals, self, caller: this.#frame, next: 0 };
  }

  leave(): void {
    this.#depth--;
    this.#locals -= this.#frame!.locals.length;
    this.#frame = this.#frame!.caller;
  }

  /** The instruction that is running starts again when this has happened. It must have left the stack alone. */
  retryAfter(pause: Promise<void>): void {
    this.#pause = pause;
    this.#frame!.next--;
  }

  wait(seconds: number): void {
    if (++this.#waits > MAX_WAITS) {
      exceed(
        `The scripts have waited ${MAX_WAITS} times. Nothing else runs meanwhile, so a loop that waits for another script or event is endless here.`,
      );
    }
    this.run.wait(seconds);
  }

  /** For an instruction that does more work than most. */
  charge(steps: number): void {
    this.#steps += steps;
  }

  /** For reading a text, or all of an array, to its end. */
  chargeFor(value: Value): void {
    if (typeof value === 'string') this.run.budget.spend(value.length / CHARACTERS_PER_UNIT);
    else if (value instanceof ScriptArray) this.run.budget.spend(value.values.length);
  }

  /** Before an array is made, or grows to this length. */
  makeRoom(length: number, added = length): void {
    if (length > MAX_ARRAY_LENGTH) exceed(`An array would have more than ${MAX_ARRAY_LENGTH} elements.`);
    this.run.budget.spend(added * COST_OF_AN_ELEMENT);
  }

  /** As the game logs an error, and carries on. */
  note(code: ScriptNoteCode, message: () => string): void {
    this.charge(COST_OF_A_NOTE);
    this.run.moveTo({ call: this.call, name: '', site: this.site });
    this.run.notes.report(code, SCRIPT_NOTES[code], message);
  }

  record(steps: Steps | undefined, text: () => string): void {
    if (!steps) return;
    if (steps.list.length >= steps.most) return void steps.omitted++;
    const { path, line } = this.site ?? {};
    steps.list.push({ call: this.call, path, line, text: startOf(text(), MAX_STEP_LENGTH) });
  }

  #spin(): void {
    for (let frame = this.#frame; frame && !this.#pause; frame = this.#frame) {
      frame.code.instructions[frame.next++]!(this, frame);
      if (++this.#steps > MAX_STEPS)
        exceed(`The scripts ran for more than ${MAX_STEPS} steps. Look for an endless loop.`);
    }
  }

  #innermostWithText(): Frame | undefined {
    let frame = this.#frame;
    while (frame && !frame.code.source) frame = frame.caller;
    return frame;
  }
}
