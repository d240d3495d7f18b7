import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import type { FileTree } from '../../../core/files/tree.ts';
import type { LuaSession } from '../lua/session.ts';
import { Budget } from '../model/budget.ts';
import { isContainer, type Container, type Value } from '../model/containers.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { scalarJson, ZEROS } from '../model/values.ts';
import { Arguments, functionsFor } from './arguments.ts';
import type { JcFunction, Result, Runtime } from './functions/signature.ts';
import { GameFiles } from './game-files.ts';
import { Game, type ReadStored } from './game.ts';
import { Heap, SECOND } from './heap.ts';
import { reportLeaks } from './leaks.ts';
import { MAX_RUN_WORK } from './limits.ts';
import { Notes } from './notes.ts';
import { readSave, writeSave } from './save.ts';
import type { Ran, RunRequest } from './schemas.ts';

export interface Surroundings {
  readonly tree: FileTree;
  readonly order: LoadOrder;
  readonly readStored: ReadStored;
}

const TOO_MUCH_WORK = `The run makes, searches, reads or writes more than ${MAX_RUN_WORK} values and characters.`;
/** About how many characters a value takes in an answer. */
const COST_OF_A_RESULT = 8;
const NOTHING_HELD: ReadonlySet<Container> = new Set();

/** Runs calls in order, on a virtual clock. It changes nothing outside itself. */
export async function run(
  { tree, order, readStored }: Surroundings,
  { save, calls }: RunRequest,
  work: number,
): Promise<Ran> {
  const functions = functionsFor(calls);
  const notes = new Notes();
  const heap = save === undefined ? new Heap() : readSave(save, order, notes);
  const budget = new Budget(work, TOO_MUCH_WORK);
  const game = new Game({ heap, files: new GameFiles(tree), order, notes, budget, readStored });
  const reader = new Arguments(game, functions);
  const lua = functions.some((entry) => entry?.needsLua) ? await startLua(game) : undefined;
  const runtime: Runtime = { game, evaluate: (object, code) => lua!.evaluate(object, code) };

  const results: unknown[] = [];
  try {
    calls.forEach(({ args, as, wait = 0 }, position) => {
      const entry = functions[position];
      heap.call = notes.call = position;
      notes.name = entry?.name ?? '';
      if (!entry) heap.advance(Math.round(wait * SECOND), lua?.heldContainers() ?? NOTHING_HELD);
      const result = entry ? toJson(game, entry, invoke(runtime, entry, reader.read(entry, args))) : null;
      if (as !== undefined) reader.named.set(as, result);
      results.push(result);
    });
  } catch (error) {
    if (!(error instanceof LoadstoneError) || error.code === 'invalid-call') throw error;
    throw new LoadstoneError(error.code, `calls[${notes.call}] (${notes.name}): ${error.message}`, {
      call: notes.call,
    });
  } finally {
    lua?.end();
  }
  notes.name = '';
  reportLeaks(game, (madeBy) => reader.origin(madeBy));
  return { results, diagnostics: notes.list(), files: game.files.written, save: writeSave(heap, budget) };
}

let luaModule: Promise<{ readonly LuaSession: typeof LuaSession }> | undefined;

async function startLua(game: Game): Promise<LuaSession> {
  const { LuaSession } = await (luaModule ??= import('../lua/session.ts'));
  return await LuaSession.start(game);
}

function invoke(runtime: Runtime, entry: JcFunction, args: readonly unknown[]): Result {
  const { parameters, returns } = entry;
  if (!parameters.some(({ needs }, index) => needs && args[index] === null)) return entry.run(runtime, args);
  if (entry.withoutObject !== undefined) return entry.withoutObject;
  const fallback = parameters.findIndex(
    ({ name, default: given }) => given !== undefined && /^(?:default|end)$/.test(name),
  );
  if (fallback >= 0) return args[fallback] as Value;
  if (returns === null || returns === 'bool') return false;
  return returns.endsWith('[]') ? [] : ZEROS[returns as keyof typeof ZEROS];
}

function toJson({ heap, budget }: Game, { returns }: JcFunction, result: Result): unknown {
  if (returns === null) return null;
  const spell = (value: Value): unknown => {
    const json = isContainer(value) ? heap.identify(value) : scalarJson(value);
    budget.spend(typeof json === 'string' ? json.length + 1 : COST_OF_A_RESULT);
    return json;
  };
  if (Array.isArray(result)) return result.map(spell);
  if (typeof result === 'boolean') return result;
  return returns === 'object' && result === null ? 0 : spell(result as Value);
}
