import { Environment } from '@marcbachmann/cel-js';
import { Constants, LogicEngine } from 'json-logic-engine';
import { shortestFloat32 } from '../../src/core/json/float32.ts';
import type { Snapshot } from '../../src/core/snapshot/schemas.ts';
import { approximatelyEqual, roundToPlaces } from '../../src/formats/daf/variables/operations.ts';
import type { Evaluation } from '../../src/formats/daf/variables/schemas.ts';

// The workload's file, translated for each library. Both get every help: a helper used once is inlined, constants are
// folded, facts are fetched by code written for this one file, identifiers are compared as spelled, and nothing checks
// for a missing fact, a failure or a write's type.

export type Answer = Pick<Evaluation, 'status' | 'durationMs' | 'writes'>;
export type Calculation = (snapshot: Snapshot) => Answer;

type Scope = ReturnType<typeof scopeOf>;
type Rule = (scope: Scope) => number;
type Rules = Record<'distance' | 'speed' | 'reach' | 'low' | 'count' | 'duration', Rule>;

const { fround } = Math;

/** The facts by name, and room for the two results that are used twice. */
function scopeOf({ globals, actor, target }: Snapshot) {
  const { scale, position, graph, perks, functions } = actor!;
  const [from, to] = [position!, target!.position!];
  const x = fround(from.x!) - fround(to.x!);
  const y = fround(from.y!) - fround(to.y!);
  const z = fround(from.z!) - fround(to.z!);
  return {
    enabled: fround(globals!.find(({ form }) => form === '0x801~Reach.esp')!.value!),
    setting: fround(globals!.find(({ form }) => form === '0x802~Reach.esp')!.value!),
    scale: fround(scale!),
    actorZ: fround(from.z!),
    targetZ: fround(to.z!),
    gap: fround(Math.sqrt(x * x + y * y + z * z)),
    sneaking: fround(functions!.find((fact) => fact.function === 286)!.value!),
    level: fround(functions!.find((fact) => fact.function === 80)!.value!),
    stamina: fround(functions!.find((fact) => fact.function === 640 && fact.args![0] === 26)!.value!),
    firstPerk: perks!.find(({ form }) => form === '0x810~Reach.esp')!.passes,
    secondPerk: perks!.find(({ form }) => form === '0x811~Reach.esp')!.passes,
    count: fround(graph!.find(({ name }) => name === 'iReachCount')!.value!),
    distance: 0.5,
    speed: 0.5,
  };
}

function answerOf(rules: Rules, snapshot: Snapshot): Answer {
  const scope = scopeOf(snapshot);
  scope.distance = rules.distance(scope);
  scope.speed = rules.speed(scope);
  return {
    status: 'ok',
    durationMs: Math.round(rules.duration(scope)),
    writes: [
      { on: 'actor', name: 'II_AnimationSpeed', type: 2, value: shortestFloat32(scope.speed) },
      { on: 'actor', name: 'fReachDistance', type: 2, value: shortestFloat32(rules.reach(scope)) },
      { on: 'actor', name: 'bReachLow', type: 0, value: rules.low(scope) },
      { on: 'actor', name: 'iReachCount', type: 1, value: Math.trunc(rules.count(scope)) },
    ],
  };
}

/** How one library writes each construct. */
interface Syntax<Node> {
  number(value: number): Node;
  fact(name: keyof Scope): Node;
  infix(operator: '+' | '-' | '*' | '/' | '||', left: Node, right: Node): Node;
  call(name: 'f32' | 'differs' | 'below' | 'roundTo' | 'min' | 'max', ...args: Node[]): Node;
  choose(condition: Node, yes: Node, no: Node): Node;
}

function translate<Node>({ number, fact, infix, call, choose }: Syntax<Node>, build: (node: Node) => Rule): Rules {
  const n = (value: number): Node => number(fround(value));
  const op = (left: Node, operator: '+' | '-' | '*' | '/', right: Node): Node =>
    call('f32', infix(operator, left, right));
  const clamp = (value: Node, low: number, high: number): Node => call('min', call('max', value, n(low)), n(high));

  const sneaking = call('differs', fact('sneaking'), n(0));
  const height = op(op(fact('targetZ'), '-', fact('actorZ')), '/', fact('scale'));
  const levelBonus = op(call('min', op(fact('level'), '*', n(0.005)), n(0.25)), '+', n(1));
  const tiredness = op(op(fact('stamina'), '*', n(0.3)), '+', n(0.7));
  const skill = choose(infix('||', fact('firstPerk'), fact('secondPerk')), op(levelBonus, '+', n(0.1)), n(1));
  const adjusted = clamp(op(n(1.25), '*', clamp(fact('setting'), 0.5, 2)), 0.5, 3);
  const speed = choose(call('below', n(0), fact('enabled')), adjusted, n(1));
  const pace = op(op(skill, '*', tiredness), '/', choose(sneaking, n(0.8), n(1)));
  return {
    distance: build(call('min', op(fact('gap'), '/', fact('scale')), n(180))),
    speed: build(call('f32', call('roundTo', op(speed, '*', pace), n(2)))),
    reach: build(op(fact('distance'), '/', n(180))),
    low: build(choose(infix('||', call('below', height, n(40)), sneaking), n(1), n(0))),
    count: build(op(fact('count'), '+', n(1))),
    duration: build(op(op(n(1800), '/', fact('speed')), '+', fact('distance'))),
  };
}

const differs = (a: number, b: number): boolean => !approximatelyEqual(a, b);
const below = (a: number, b: number): boolean => a < b && !approximatelyEqual(a, b);
const roundTo = (value: number, places: number): number => roundToPlaces(value, places);

export function jsonLogic(): Calculation {
  const engine = new LogicEngine();
  type State = { compile(strings: TemplateStringsArray, ...items: unknown[]): unknown };
  const inline = (
    name: string,
    method: (a: number, b: number) => unknown,
    compile: (args: unknown[], state: State) => unknown,
  ): void => engine.addMethod(name, { method: ([a, b]: [number, number]) => method(a, b), compile } as never);
  inline('f32', fround, ([a], state) => state.compile`Math.fround(${a})`);
  inline('min', Math.min, ([a, b], state) => state.compile`Math.min(${a}, ${b})`);
  inline('max', Math.max, ([a, b], state) => state.compile`Math.max(${a}, ${b})`);
  for (const [name, method] of Object.entries({ differs, below, roundTo })) {
    // Unmarked, it would be awaited.
    Object.assign(method, { [Constants.Sync]: true });
    inline(name, method, ([a, b], state) => state.compile`${method}(${a}, ${b})`);
  }
  const syntax: Syntax<unknown> = {
    number: (value) => value,
    fact: (name) => ({ var: name }),
    infix: (operator, left, right) => ({ [operator === '||' ? 'or' : operator]: [left, right] }),
    call: (name, ...args) => ({ [name]: args }),
    choose: (condition, yes, no) => ({ if: [condition, yes, no] }),
  };
  const rules = translate(syntax, (logic) => engine.build(logic) as Rule);
  return (snapshot) => answerOf(rules, snapshot);
}

export function cel(sample: Snapshot): Calculation {
  const environment = new Environment()
    .registerFunction('f32(double): double', fround)
    .registerFunction('min(double, double): double', Math.min)
    .registerFunction('max(double, double): double', Math.max)
    .registerFunction('differs(double, double): bool', differs)
    .registerFunction('below(double, double): bool', below)
    .registerFunction('roundTo(double, double): double', roundTo);
  for (const [name, value] of Object.entries(scopeOf(sample))) {
    environment.registerVariable(name, typeof value === 'boolean' ? 'bool' : 'double');
  }
  const syntax: Syntax<string> = {
    number: (value) => (Number.isInteger(value) ? value.toFixed(1) : String(value)),
    fact: (name) => name,
    infix: (operator, left, right) => `(${left} ${operator} ${right})`,
    call: (name, ...args) => `${name}(${args.join(', ')})`,
    choose: (condition, yes, no) => `(${condition} ? ${yes} : ${no})`,
  };
  const rules = translate(syntax, (expression) => environment.parse(expression) as Rule);
  return (snapshot) => answerOf(rules, snapshot);
}
