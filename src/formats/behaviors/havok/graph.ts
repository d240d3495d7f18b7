import type { VariableType } from '../../../core/behavior/names.ts';
import { corrupt } from '../damage.ts';
import type { Member } from './members.ts';
import type { HavokObject } from './objects.ts';

const REAL = 4;
const MAX_MODIFIER_DEPTH = 64;

export interface GraphVariable {
  readonly name: string;
  /** Havok's, from 0 to 8, or else unknown. */
  readonly type: number;
  /** What it starts as. Null for a pointer, vector or quaternion, and for a word that is misspelt. */
  readonly value: number | null;
}

export interface Clip {
  readonly name: string;
  /** Relative to the project's folder, as written. */
  readonly animation: string;
  readonly cropStart: number;
  readonly cropEnd: number;
  readonly speed: number;
  readonly enforcedDuration: number;
  /** 0 plays once. */
  readonly mode: number;
  /** Each member that a variable replaces, with that variable's position: -1 for a character property. */
  readonly bound: readonly (readonly [member: string, variable: number])[];
}

export interface Graph {
  readonly events: readonly string[];
  readonly variables: readonly GraphVariable[];
  /** Only of XML. */
  readonly eventLines?: readonly number[];
  readonly variableLines?: readonly number[];
  /** Relative to the project's folder, as written. */
  readonly references: readonly string[];
  readonly clips: readonly Clip[];
  /** Where events lead, as positions in `events` and `clips`. The clip is -1 for any other generator. */
  readonly transitions: readonly (readonly [event: number, clip: number])[];
}

/** The type that a config has to give. */
export function variableTypeOf(havokType: number): VariableType {
  return ([0, 1, 1, 1, 2, null, null, null, null] as const)[havokType];
}

/** A REAL's word is the bits of a float. */
export function valueOfWord(havokType: number, word: number): number | null {
  if (Number.isNaN(word) || havokType < 0 || havokType > REAL) return null;
  const value = havokType === REAL ? new Float32Array(Int32Array.of(word).buffer)[0]! : word;
  return Number.isFinite(value) ? value : null;
}

export function readGraph(graph: HavokObject, objects: readonly HavokObject[]): Graph {
  const data = required(graph, 'graph.data', 'hkbBehaviorGraphData');
  const strings = required(data, 'data.stringData', 'hkbBehaviorGraphStringData');
  const values = required(data, 'data.variableInitialValues', 'hkbVariableValueSet');
  const events = strings?.texts('strings.eventNames') ?? [];
  const names = strings?.texts('strings.variableNames') ?? [];
  const types = data?.structs('data.variableInfos').map((info) => info.choice('variable.type')) ?? [];
  const words = values?.structs('values.wordVariableValues').map((word) => word.integer('word.value')) ?? [];
  if (names.length !== types.length) {
    throw corrupt(`its variables have ${names.length} names but ${types.length} types`, data!.offset);
  }

  const ofClass = (name: string): HavokObject[] => objects.filter(({ className }) => className === name);
  const clips = ofClass('hkbClipGenerator');
  const positions = new Map(clips.map((clip, position) => [clip, position]));
  const transitions = new Map<string, [event: number, clip: number]>();
  for (const machine of ofClass('hkbStateMachine')) {
    for (const [event, generator] of targetsIn(machine)) {
      const clip = (generator && positions.get(generator)) ?? -1;
      if (events[event] !== undefined) transitions.set(`${event} ${clip}`, [event, clip]);
    }
  }
  return {
    events,
    variables: names.map((name, at) => ({ name, type: types[at]!, value: valueOfWord(types[at]!, words[at] ?? NaN) })),
    eventLines: strings?.lines('strings.eventNames'),
    variableLines: strings?.lines('strings.variableNames'),
    references: [
      ...new Set(ofClass('hkbBehaviorReferenceGenerator').map((node) => node.text('reference.behaviorName'))),
    ].filter(Boolean),
    clips: clips.map(readClip),
    transitions: [...transitions.values()],
  };
}

function required(owner: HavokObject | undefined, member: Member, className: string): HavokObject | undefined {
  const object = owner?.object(member);
  if (!object || object.className === className) return object;
  throw corrupt(`an object of another class stands where its ${className} should be`, object.offset);
}

/** FNIS writes pointers to objects of the wrong class, which the game takes for none. */
function optional(owner: HavokObject, member: Member, className: string): HavokObject | undefined {
  const object = owner.object(member);
  return object?.className === className ? object : undefined;
}

function readClip(clip: HavokObject): Clip {
  const float = (member: Member, usual: number): number => {
    const value = clip.float(member);
    return Number.isFinite(value) ? value : usual;
  };
  const bindings =
    optional(clip, 'clip.variableBindingSet', 'hkbVariableBindingSet')?.structs('bindingSet.bindings') ?? [];
  return {
    name: clip.text('node.name'),
    animation: clip.text('clip.animationName'),
    cropStart: float('clip.cropStartAmountLocalTime', 0),
    cropEnd: float('clip.cropEndAmountLocalTime', 0),
    speed: float('clip.playbackSpeed', 1),
    enforcedDuration: float('clip.enforcedDuration', 0),
    mode: Math.max(clip.choice('clip.mode'), 0),
    bound: bindings.map((binding) => {
      const variable = binding.integer('binding.variableIndex');
      return [
        binding.text('binding.memberPath'),
        variable >= 0 && binding.choice('binding.bindingType') <= 0 ? variable : -1,
      ];
    }),
  };
}

/** For each transition, its event and the generator of the state that it leads to. */
function* targetsIn(machine: HavokObject): Iterable<[event: number, generator: HavokObject | undefined]> {
  const states = machine.objects('machine.states').filter(({ className }) => className === 'hkbStateMachineStateInfo');
  const generators = new Map(states.map((state) => [state.integer('state.stateId'), generatorOf(state)]));
  const lists = new Set([
    optional(machine, 'machine.wildcardTransitions', 'hkbStateMachineTransitionInfoArray'),
    ...states.map((state) => optional(state, 'state.transitions', 'hkbStateMachineTransitionInfoArray')),
  ]);
  for (const list of lists) {
    for (const transition of list?.structs('transitionList.transitions') ?? []) {
      yield [transition.integer('transition.eventId'), generators.get(transition.integer('transition.toStateId'))];
    }
  }
}

function generatorOf(state: HavokObject): HavokObject | undefined {
  let generator = state.object('state.generator');
  for (let depth = 0; generator?.className === 'hkbModifierGenerator' && depth < MAX_MODIFIER_DEPTH; depth++) {
    generator = generator.object('modifier.generator');
  }
  return generator;
}
