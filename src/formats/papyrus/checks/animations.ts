import { judgeName } from '../../../core/behavior/judge.ts';
import type { NameKind } from '../../../core/behavior/names.ts';
import { behaviorNamesOf } from '../../../core/behavior/source.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import type { CheckOptions } from '../../../core/format.ts';
import type { GraphType } from '../../../core/snapshot/schemas.ts';
import { RULES } from '../rules.ts';
import { gameOf } from '../source.ts';
import { callsTo, type PlacedCall } from './calls.ts';
import { constantsOf } from './constants.ts';
import type { Holder, Term } from './facts.ts';
import type { ReporterFor } from './report.ts';

const ANIMATION_CALLS =
  /^(?:debug\.)?(send|registerfor|unregisterfor|get|set)animation(?:event|variable(bool|int|float))$/;
const GRAPH_TYPES: Readonly<Record<string, GraphType>> = { bool: 0, int: 1, float: 2 };

const VERBS = {
  send: { role: 'sends', effect: 'so sending it does nothing' },
  registerfor: { role: 'listens', effect: 'so it never arrives' },
  unregisterfor: { role: 'stops listening', effect: 'so the call does nothing' },
  get: { role: 'read', effect: 'so the call gives a zero' },
  set: { role: 'write', effect: 'so the call does nothing' },
} as const;

export interface AnimationCall extends PlacedCall {
  readonly kind: NameKind;
  readonly name: string;
  readonly type: GraphType | undefined;
  /** The object whose graph it is. */
  readonly subject: Term | undefined;
  readonly verb: (typeof VERBS)[keyof typeof VERBS];
}

/** The calls that give a constant name of an animation event or graph variable. */
export function animationCallsIn(set: ConfigSet): AnimationCall[] {
  return callsTo(set, ANIMATION_CALLS).flatMap(({ file, call }): AnimationCall[] => {
    const [, verb, type] = ANIMATION_CALLS.exec(call.known.name)!;
    const [subject, term] = type ? [call.receiver, call.args[0]] : call.args;
    const name = constantsOf(set).text(term);
    if (!name) return [];
    const kind = type ? 'variable' : 'event';
    return [
      { file, call, kind, name, type: GRAPH_TYPES[type ?? ''], subject, verb: VERBS[verb as keyof typeof VERBS] },
    ];
  });
}

/** The names are those of Skyrim's humans, and any other object may be a creature, a trap or a door. */
export function checkAnimationNames(set: ConfigSet, reporterFor: ReporterFor, { behavior }: CheckOptions): void {
  const players = new Map<Holder, boolean>();
  const isPlayer = (term: Term | undefined, depth = 0): boolean => {
    if (term?.kind !== 'holder') return term?.kind === 'call' && term.known.name === 'game.getplayer';
    const holder = term;
    if (players.has(holder) || depth > 8) return players.get(holder) === true;
    players.set(holder, false);
    const values = [holder.initial ?? [], holder.assignments.map(({ value }) => value)].flat();
    // The Creation Kit fills a property named PlayerRef by itself.
    const startsRight =
      holder.scope === 'property'
        ? /^player(?:ref)?$/.test(holder.name.key)
        : holder.scope !== 'parameter' && values.length > 0;
    players.set(holder, startsRight && values.every((value) => isPlayer(value, depth + 1)));
    return players.get(holder)!;
  };
  const calls = animationCallsIn(set).filter(({ subject }) => isPlayer(subject));
  if (calls.length === 0 || (!behavior && gameOf(set).game === 'fallout4')) return;
  const names = behaviorNamesOf(set, behavior);
  for (const { file, call, kind, name, type, verb } of calls) {
    const fault = judgeName(names, kind, name, type);
    if (!fault || (fault.kind === 'other-type' && verb === VERBS.get && fault.known!.type === 0 && type === 1))
      continue;
    const code =
      fault.kind === 'other-type'
        ? 'psc-graph-variable-type'
        : fault.kind === 'unknown'
          ? 'psc-unknown-behavior-name'
          : 'psc-behavior-name';
    const isCertain = fault.kind === 'other-type' || fault.kind === 'missing';
    const message = `${fault.clause}, ${verb.effect}${isCertain ? '' : ' unless another mod or a beast form has it'}.`;
    reporterFor(file).add(RULES[code], call, message, fault.hint, fault.related);
  }
}
