import type { ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import {
  describeSite,
  functionNamed,
  jdbRows,
  ONLY_THE_GAME,
  readArguments,
  Run,
  type Callee,
} from '../../jcontainers/provides.ts';
import type { Routine } from '../syntax/tree.ts';
import { scriptTypeOf } from './containers.ts';
import { callOnInstance, callRoutine, type Use } from './dispatch.ts';
import { JsonReader, toJson } from './json.ts';
import { Machine, RETURN, type Code, type Instruction } from './machine.ts';
import { Natives, Unanswered } from './natives.ts';
import { planOf, type Plan } from './plan.ts';
import { Program, type Found } from './program.ts';
import { refuse } from './refusal.ts';
import { loadScripts, saveScripts } from './saved-scripts.ts';
import type { Call, Ran, RunRequest } from './schemas.ts';
import { compileBody } from './statements.ts';
import type { Value } from './values.ts';

/** Runs a request's calls in order, against a set's files and scripts. It changes nothing outside itself. */
export async function runCalls(set: ConfigSet, request: RunRequest, work?: number): Promise<Ran> {
  const session = new Session(set, request, work);
  try {
    return await session.runAll(request);
  } finally {
    session.run.endLua();
  }
}

class Session {
  readonly run: Run;
  readonly #program: Program;
  readonly #machine: Machine;
  readonly #isTraced: boolean;
  readonly #compiled = new Map<Routine, Code>();
  /** Earlier results, by their `as`. */
  readonly #named = new Map<string, unknown>();

  constructor(set: ConfigSet, { natives = [], trace = false }: RunRequest, work: number | undefined) {
    const run = (this.run = new Run(set, work));
    const program = (this.#program = new Program(set));
    this.#isTraced = trace;
    this.#machine = new Machine(
      { run, program, natives: new Natives(natives), codeOf: (found) => this.#codeOf(found) },
      trace,
    );
  }

  async runAll({ calls, save, jdb }: RunRequest): Promise<Ran> {
    const [run, machine] = [this.run, this.#machine];
    const plans = calls.map((call, position) => {
      try {
        return planOf(this.#program, call);
      } catch (error) {
        throw this.#placed(error, call, position);
      }
    });
    if (save !== undefined) this.#load(save);
    const results: unknown[] = [];
    let missing: Ran['missing'];
    try {
      for (const [position, call] of calls.entries()) {
        machine.call = position;
        const outcome = this.#perform(plans[position]!, call);
        const result: unknown = outcome instanceof Promise ? await outcome : outcome;
        if (call.as !== undefined) this.#named.set(call.as, result);
        results.push(result);
      }
      run.reportLeaks();
    } catch (error) {
      if (!(error instanceof Unanswered)) throw this.#placed(error, calls[machine.call]!, machine.call);
      missing = [{ call: error.call, message: error.message, path: machine.site?.path, line: machine.site?.line }];
    }
    const { log, trace } = machine;
    return {
      status: missing ? 'incomplete' : 'ok',
      results,
      ...(missing && { missing }),
      diagnostics: run.notes.list(),
      log: log.list,
      ...(log.omitted > 0 && { logOmitted: log.omitted }),
      ...(trace && { trace: trace.list, traceOmitted: trace.omitted }),
      ...(jdb && { jdb: jdbRows(run) }),
      files: run.files.written,
      removed: run.files.removed,
      save: this.#save(),
    };
  }

  /** Gives the result as JSON, or a promise of it. */
  #perform(plan: Plan, { args = [] }: Call): unknown {
    const [run, machine] = [this.run, this.#machine];
    run.moveTo({ call: machine.call, name: plan.kind === 'containers' ? plan.callee.entry.name : '' });
    if (plan.kind === 'wait' || plan.kind === 'reload') {
      if (plan.kind === 'wait') run.wait(plan.seconds);
      else this.#load(this.#save());
      return null;
    }
    const given = args.map((argument) => this.#dereference(argument));
    if (plan.kind === 'containers') {
      const call = (): unknown => this.#callContainers(plan.callee, given);
      return run.prepare(plan.callee)?.then(call) ?? call();
    }
    const code =
      plan.kind === 'statements'
        ? compileBody(
            { program: this.#program, isTraced: this.#isTraced, text: plan.text, lines: plan.lines },
            plan.body,
          )
        : { locals: [], instructions: [this.#callOfScript(plan, given), RETURN] };
    return machine.execute(code).then((value) => toJson(run, value));
  }

  #callContainers(callee: Callee, given: readonly unknown[]): unknown {
    const { run } = this;
    const { entry } = callee;
    const result = run.call(callee, readArguments(run, entry, given));
    if (result !== ONLY_THE_GAME) return toJson(run, result as Value);
    const { natives } = this.#machine;
    const answer = natives.take([entry.name]) ?? natives.stop(entry.name, entry.name);
    const reader = new JsonReader(run, this.#program, `The result of ${entry.name}`, undefined);
    return toJson(run, reader.read(answer.json, scriptTypeOf(entry.returns!)));
  }

  #callOfScript({ script, name, found }: Plan & { kind: 'script' }, args: readonly unknown[]): Instruction {
    const program = this.#program;
    const values = args.map((json, index) => {
      const parameter = found?.member.parameters[index];
      return new JsonReader(this.run, program, quote(parameter?.name.text ?? 'name'), found?.owner).read(
        json,
        parameter?.type,
      );
    });
    const given = { values, names: [] };
    const use: Use = {
      name,
      declared: undefined,
      receiver: script.name.text,
      result: found?.member.returns,
      isResultUsed: true,
      header: found?.member,
    };
    return found?.member.isGlobal
      ? (machine) => callRoutine(machine, found, undefined, [script.name.text], use, given)
      : (machine) => callOnInstance(machine, program.instanceNamed(script.name), use, given);
  }

  #codeOf({ owner, member: routine }: Found<Routine>): Code {
    let code = this.#compiled.get(routine);
    // Two files with one content share their tree.
    if (code?.source!.owner !== owner) {
      const { text, lines } = owner.text;
      code = compileBody(
        { program: this.#program, isTraced: this.#isTraced, text, lines, owner, routine },
        routine.body!,
      );
      this.#machine.charge(code.instructions.length);
      this.#compiled.set(routine, code);
    }
    return code;
  }

  #save(): string {
    return this.run.save(saveScripts(this.run, this.#program));
  }

  #load(save: string): void {
    loadScripts(this.run, this.#program, this.run.load(save));
  }

  #dereference(given: unknown, isInList = false): unknown {
    if (Array.isArray(given) && !isInList) return given.map((element) => this.#dereference(element, true));
    if (typeof given !== 'object' || given === null || !('ref' in given)) return given;
    const { ref } = given;
    if (typeof ref !== 'string' || Object.keys(given).length > 1) refuse('Write a ref as {"ref": "name"}.');
    if (this.#named.has(ref)) return this.#named.get(ref);
    refuse(`No earlier call has "as": ${quote(ref)}.`, didYouMean(ref, this.#named.keys()));
  }

  /** Adds the call, and the line that was running unless the error has a line of its own. */
  #placed(error: unknown, { call }: Call, position: number): unknown {
    if (!(error instanceof LoadstoneError)) return error;
    const site = 'line' in error.details ? undefined : this.#machine.site;
    const isNamed = call !== undefined && !error.message.includes(quote(call));
    const subject = `calls[${position}]${isNamed ? ` (${functionNamed(call)?.name ?? call})` : ''}`;
    const message = `${subject}: ${site ? `On ${describeSite(site)}: ` : ''}${error.message}`;
    return new LoadstoneError(error.code, message, { ...error.details, ...site, call: position });
  }
}
