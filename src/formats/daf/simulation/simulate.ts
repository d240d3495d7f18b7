import { quote } from '../../../core/diagnostics/wording.ts';
import { MAX_NOTES } from '../../../core/snapshot/limits.ts';
import type { MissingFact, PluginFact } from '../../../core/snapshot/schemas.ts';
import type { DafConfig, Preset } from '../config.ts';
import { eventKey, type GameEvent } from '../events.ts';
import { distinctFacts, type World } from '../snapshot/world.ts';
import { playChain } from './chain.ts';
import { candidateOf, explainBreak, nameOf } from './explain.ts';
import { Matcher, type Obstacle } from './matcher.ts';
import type { Candidate, Simulation } from './schemas.ts';

/** Fires an event. `newWorld` gives a fresh world each time, with what the event itself settles. */
export function simulateEvent(daf: DafConfig, event: GameEvent, newWorld: () => World, trace: boolean): Simulation {
  const ranked = (daf.presetsByEvent.get(eventKey(event)) ?? []).toSorted((a, b) => a.priority - b.priority);
  // Presets behind the leader are matched only to explain them, so they may not draw the values that its chain needs.
  const [world, aside] = [newWorld(), newWorld()];
  const [deciding, explaining] = [new Matcher(world), new Matcher(aside)];
  const obstacles: (Obstacle | undefined)[] = [];
  const lacking = new Set<MissingFact>();
  let leader: Preset | undefined;
  let challenger: Preset | undefined;
  for (const preset of ranked) {
    const obstacle = (leader ? explaining : deciding).obstacleTo(preset);
    obstacles.push(obstacle);
    if (leader) continue;
    if (!obstacle) leader = preset;
    else if (obstacle.kind === 'missing-fact') {
      challenger ??= preset;
      for (const fact of obstacle.missing) lacking.add(fact);
    }
  }
  const candidates = ranked.map((preset, at) => candidateOf(preset, obstacles[at], { leader, challenger }));

  const winner = challenger ? undefined : leader;
  const matchingAssumptions = world.assumptions.splice(0);
  const chain = winner && playChain(winner, world, trace);
  const incomplete = challenger !== undefined || chain?.steps.at(-1)?.status === 'incomplete';
  const assumptions = [
    ...(winner ? caveatsOf(winner, event, world, candidates) : nearEvents(daf, event)),
    ...world.assumptions,
    ...matchingAssumptions,
    ...aside.assumptions,
  ];
  return {
    status: incomplete ? 'incomplete' : winner ? 'ok' : 'none',
    event: describeEvent(event),
    winner: winner
      ? {
          mod: winner.file.mod,
          path: winner.file.path,
          priority: winner.priority,
          attachNode: winner.attachNode ?? null,
        }
      : null,
    tie: candidates.some(({ outcome }) => outcome === 'tied'),
    candidates,
    notLoaded: notLoadedOn(daf, event),
    delayMs: challenger ? null : (winner?.delayMs ?? 0),
    steps: chain?.steps ?? [],
    missing: chain?.missing ?? distinctFacts(lacking),
    assumptions: [...new Set(assumptions)].slice(0, MAX_NOTES),
    fromPlugins: distinctCredits([...world.fromPlugins, ...aside.fromPlugins]),
  };
}

export function describeEvent({ id, name, form, target, delay, playerOnly }: GameEvent): Simulation['event'] {
  return { id, name, form, target, delay, playerOnly };
}

function caveatsOf(winner: Preset, event: GameEvent, world: World, candidates: readonly Candidate[]): string[] {
  const caveats = winner.steps.flatMap(({ unresolved }) => unresolved ?? []);
  const rivals = candidates.filter(({ priority }) => priority === winner.priority).map(({ outcome }) => outcome);
  if (rivals.includes('tied') || rivals.includes('unknown')) {
    const rival = rivals.includes('tied') ? 'matches' : 'may match';
    caveats.push(
      `Another preset ${rival} with the same priority. ${nameOf(winner)} is taken to load first, as on NTFS, but DAF does not promise that.`,
    );
  }
  if (event.removesTarget && !winner.numericDelay && world.target) {
    caveats.push(
      'The Target is taken to be there. Without a numeric "delay", a pickup may remove it before the animation plays.',
    );
  }
  return caveats;
}

function nearEvents({ presetsByEvent }: DafConfig, event: GameEvent): string[] {
  const key = eventKey(event);
  if (presetsByEvent.has(key)) return [];
  const near = [...presetsByEvent].find(([other]) => other.toLowerCase() === key.toLowerCase())?.[1][0]?.events[0];
  return near ? [`Letter case is taken to count, so ${quote(event.name)} is not the event ${quote(near.name)}.`] : [];
}

function notLoadedOn({ brokenPresets }: DafConfig, event: GameEvent): Simulation['notLoaded'] {
  return brokenPresets
    .filter(({ events }) => events.length === 0 || events.some((other) => eventKey(other) === eventKey(event)))
    .slice(0, MAX_NOTES)
    .map(({ file, causes }) => {
      const { path, line, column, endLine, endColumn } = causes[0]!.diagnostic;
      return {
        mod: file.mod,
        path,
        reason: explainBreak(causes[0]!),
        place: { path, line, column, endLine, endColumn },
      };
    });
}

function distinctCredits(facts: readonly PluginFact[]): PluginFact[] {
  return [...new Map(facts.map((fact) => [`${fact.kind} ${fact.form}`, fact])).values()].slice(0, MAX_NOTES);
}
