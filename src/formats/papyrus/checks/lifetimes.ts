import type { ConfigSet } from '../../../core/config-set.ts';
import { RULES } from '../rules.ts';
import { scriptFilesOf, textOf } from '../source.ts';
import type { Routine, Script } from '../syntax/tree.ts';
import { callsTo, mayBeInUnreadScript } from './calls.ts';
import { factsOf, type Facts, type Holder, type KnownCall } from './facts.ts';
import type { ReporterFor } from './report.ts';

const MAKES = /\.(?:object|objectwith\w+|objectfromprototype|readfrom\w+|shallowcopy|deepcopy)$/;
const OWNS = /^jvalue\.(?:retain|addtopool)$/;
/** Their result is the container itself, which may then be given an owner. */
const GIVES_BACK = /^(?:jvalue\.zerolifetime|jarray\.(?:sort|unique|reverse))$/;
const RELEASES = /^jvalue\.(?:release|releaseandretain|releaseobjectswithtag)$/;
/** Of one script. Past it, nothing more is reported. */
const MAX_FOLLOWED_CALLS = 1_000_000;

export function checkReleases(set: ConfigSet, reporterFor: ReporterFor): void {
  const retains = callsTo(set, /^jvalue\.retain$/);
  if (retains.length === 0 || callsTo(set, RELEASES).length > 0 || mayBeInUnreadScript(set, /release\w*\s*\(/i)) return;
  const message =
    'This retains a container, and no script releases any. Each one that it retains stays in the player’s save for good.';
  for (const { file, call } of retains) reporterFor(file).add(RULES['psc-never-released'], call, message);
}

export function checkOwners(set: ConfigSet, reporterFor: ReporterFor): void {
  for (const file of scriptFilesOf(set)) {
    const text = textOf(file);
    const facts = factsOf(text);
    let graph: CallGraph | undefined;
    for (const holder of facts.variables.filter(isNeverOwned)) {
      const assigners = new Set(holder.assignments.map(({ routine }) => routine));
      const assignerNames = new Set([...assigners].map(({ name }) => name.key));
      const firstUses = new Map(holder.passes.toReversed().map((call) => [call.routine, call]));
      const uses = [...firstUses.values()]
        .reverse()
        .filter((use) => !assigners.has(use.routine) && !followsCallOf(use, assignerNames));
      for (const { routine, span, value } of uses.length > 0 ? holder.assignments : []) {
        if (value.kind !== 'call' || !MAKES.test(value.known.name)) continue;
        const use = (graph ??= new CallGraph(text.parsed.tree!, facts)).firstUnreached(routine, uses);
        if (!use) continue;
        const { text: name } = holder.name;
        const message =
          `Nothing owns the container in ${name}, so it is destroyed after 10 seconds. ` +
          `${use.routine.name.text} uses it on line ${text.lines.rangeOf(use).line}, where it then acts as 0.`;
        const hint = `Write ${name} = JValue.releaseAndRetain(${name}, …), or store the container in JDB.`;
        reporterFor(file).add(RULES['psc-unowned-container'], span, message, hint);
      }
    }
  }
}

function isNeverOwned({ escapes, passes }: Holder): boolean {
  return (
    !escapes &&
    !passes.some(({ known: { name }, isResultUsed }) => OWNS.test(name) || (isResultUsed && GIVES_BACK.test(name)))
  );
}

/** Whether its function always calls one of these first, so that the container is new. */
function followsCallOf({ routine, start }: KnownCall, names: ReadonlySet<string>): boolean {
  return routine.body!.some(
    (statement) =>
      statement.kind === 'evaluate' &&
      statement.end < start &&
      statement.value.kind === 'call' &&
      names.has(statement.value.name.key),
  );
}

/** It goes by names alone, so it errs toward "reaches". */
class CallGraph {
  readonly #callees: Facts['callees'];
  readonly #routines = new Map<string, Routine[]>();
  #work = 0;

  constructor({ routines, properties }: Script, { callees }: Facts) {
    this.#callees = callees;
    for (const routine of routines) {
      const { key } = routine.name;
      for (const name of /^on(?:begin|end)state$/.test(key) ? [key, 'gotostate'] : [key]) {
        if (!this.#routines.get(name)?.push(routine)) this.#routines.set(name, [routine]);
      }
    }
    for (const [key, { get, set }] of properties) this.#routines.set(`.${key}`, [get ?? [], set ?? []].flat());
  }

  firstUnreached(from: Routine, uses: readonly KnownCall[]): KnownCall | undefined {
    const reached = new Set([from]);
    for (const routine of reached) {
      for (const name of this.#callees.get(routine)!) {
        const callees = this.#routines.get(name) ?? [];
        if ((this.#work += 1 + callees.length) > MAX_FOLLOWED_CALLS) return undefined;
        for (const callee of callees) reached.add(callee);
      }
    }
    return uses.find(({ routine }) => !reached.has(routine));
  }
}
