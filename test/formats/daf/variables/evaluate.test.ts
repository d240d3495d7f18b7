import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Evaluator, worldOf } from '../../../../src/formats/daf/answers/evaluate.ts';
import { evaluate } from '../../../../src/formats/daf/variables/evaluate.ts';
import { MAX_PARTS } from '../../../../src/formats/daf/variables/program.ts';
import { MAX_TRACE_STEPS } from '../../../../src/formats/daf/variables/trace.ts';
import { load, PATH, resultOf, run, sourceOf } from './support.ts';

const fails = { value: 0, post: { log: true } };
const random = (...values: number[]) => ({ actor: { functions: [{ function: 77, values }] } });

/** `d0` is `first`, and each later definition is made from the name of the one before. */
function chain(length: number, first: unknown, link: (previous: string) => object) {
  const links = Array.from({ length }, (_, at) => [`d${at + 1}`, link(`d${at}`)]);
  return { d0: first, ...Object.fromEntries(links), out: { value: `d${length}`, type: 2 } };
}

describe('post', () => {
  it.each([
    [1, { add: 1, multiply: 3 }, 6],
    [1, { multiply: 3, add: 1 }, 4],
    [16777217, { subtract: 16777216 }, 0],
    [1, { divide: 3 }, 0.33333334],
    [5, { divide: 0 }, 0],
    [1, { divide: 1e-8 }, 1e8],
    [2, { pow: 10 }, 1024],
    [-8, { pow: 0.5 }, 'not-finite'],
    [0, { pow: -1 }, 'not-finite'],
    [7, { clamp: [0.5, 3] }, 3],
    [-7, { clamp: [0.5, 3] }, 0.5],
    [1, { clamp: [2, 0] }, 'reversed-clamp'],
    [-1.5, { abs: true }, 1.5],
    [-1.5, { floor: true }, -2],
    [-1.5, { ceil: true }, -1],
    [12.3456, { round: 2.9 }, 12.35],
    [12.3456, { round: -1 }, 10],
    [-2.5, { round: 0 }, -3],
    [1.1, { round: 45 }, 1.1],
    [1.1, { round: -323 }, 0],
    [1.1, { round: -324 }, 'not-finite'],
    [1.1, { round: 2147483648 }, 'not-finite'],
    [5, { min: 1 }, 1],
    [-5, { max: 0 }, 0],
    [10, { log: true }, 2.3025851],
    [0, { log: true }, 'not-finite'],
    [1, { exp: true }, 2.7182817],
    [3e38, { multiply: 10, min: 1 }, 'not-finite'],
    [1, { sin: true }, 0.84147096],
    [1, { cos: true }, 0.5403023],
    [1, { tan: true }, 1.5574077],
    [1, { asin: true }, 1.5707964],
    [-1, { acos: true }, 3.1415927],
    [2, { acos: true }, 'not-finite'],
    [1, { atan: true }, 0.7853982],
    [1, { atan2: -1 }, 2.3561945],
    [0, { atan2: 0 }, 0],
    [1, { lt: 1.0000001 }, 0],
    [1, { lt: 1.0000002 }, 1],
    [1.0000001, { le: 1 }, 1],
    [1.0000001, { gt: 1 }, 0],
    [1, { ge: 1.0000001 }, 1],
    [1024, { eq: 1024.0001 }, 1],
    [1, { ne: 1.0000002 }, 1],
  ])('takes %d through %j to %s', (value, post, expected) => {
    expect(resultOf({ value, post })).toBe(expected);
  });

  it('calculates both bounds of a clamp before it compares them', () => {
    expect(run({ fails, out: { value: 1, post: { clamp: [5, 'fails'] }, type: 2 } }).failure?.definition).toBe('fails');
  });
});

describe('writes', () => {
  it('converts by type, while other definitions see the number itself', () => {
    const file = {
      int: { value: -1.9, type: 1 },
      float: { value: 'int', type: 2 },
      flag: { value: 1e-8, type: 0 },
      single: { value: 0.57, post: { multiply: 100 }, type: 1 },
    };
    expect(run(file).writes.map(({ value }) => value)).toEqual([-1, -1.9, 1, 57]);
  });

  it('makes none after a failed calculation', () => {
    expect(run('{"a": {"value": 1, "type": 2}, "b": {"value": 2147483648, "type": 1}}')).toMatchObject({
      status: 'skipped',
      writes: [],
      failure: {
        definition: 'b',
        code: 'integer-out-of-range',
        message: '2147483600 does not fit an Integer, which goes from -2147483648 to 2147483647.',
        place: { path: PATH, line: 1, column: 32, endColumn: 35 },
      },
    });
  });

  it('keeps those before a failed write, and assumes only what is not listed', () => {
    const file = { a: { value: 1, type: 2 }, b: { value: 1, type: 2 }, c: { value: 1, type: 2 } };
    expect(run(file, { actor: { graph: [{ name: 'B', type: 0 }] } })).toMatchObject({
      status: 'skipped',
      writes: [{ on: 'actor', name: 'a' }],
      failure: { definition: 'b', code: 'graph-type-mismatch' },
      assumptions: ['The graph of the actor has a Float variable named "a".'],
    });
    expect(run(file, { actor: { graphComplete: true } }).failure?.code).toBe('graph-variable-missing');
  });

  it('cannot give one unlisted variable two types', () => {
    expect(run({ v: { value: 1, type: 2 }, V: { value: 1, type: 1 } }).failure?.definition).toBe('V');
  });

  it('come after every read of the file, and before those of the next animation', () => {
    const set = sourceOf({ n: { value: ['N', 1], post: { add: 1 }, type: 1 }, copy: { value: ['n', 1], type: 1 } });
    const { file } = new Evaluator(set, { variables: 'M/f' });
    const world = worldOf(set, { actor: { graph: [{ name: 'n', type: 1, value: 5 }] } });
    const steps = [1, 2, 3].map(() => evaluate(file, world).writes.map(({ value }) => value));
    expect(steps).toEqual([
      [6, 5],
      [7, 6],
      [8, 7],
    ]);
  });
});

describe('conditions', () => {
  it('stop at the first that passes, and leave the other branch alone', () => {
    const out = { value: 2, conditions: ['no', 'yes', 'fails'], post: { add: 1 }, else: 'fails', type: 2 };
    expect(run({ no: 1e-8, yes: -1, fails, out }).writes[0]?.value).toBe(3);
  });

  it('fall to else, which takes no post and is 0 unless given', () => {
    const definition = { value: 2, conditions: ['Perk'], post: { add: 1 } };
    expect(resultOf({ ...definition, else: 7 }, { actor: { perksComplete: true } })).toBe(7);
    expect(resultOf(definition, { actor: { perks: [{ form: 'PERK', passes: false }] } })).toBe(0);
  });
});

describe('durations', () => {
  it.each([
    [2.5, 3],
    [0.49, 0],
    [4294967040, 4294967040],
    [4294967295, null],
    [-0.3, null],
  ])('turn %d into %s', (ms, expected) => {
    expect(run({ ms }, {}, { duration: 'ms' })).toMatchObject({
      durationMs: expected,
      status: expected === null ? 'skipped' : 'ok',
    });
  });

  it('come first, and need the typed definitions to succeed', () => {
    const out = { ...fails, type: 2 };
    expect(run({ out, ms: -1 }, {}, { duration: 'ms' }).failure?.definition).toBe('ms');
    expect(run({ out, ms: 1 }, {}, { duration: 'ms' })).toMatchObject({ status: 'skipped', durationMs: null });
  });

  it('are 0 for an empty name', () => {
    expect(run({}, {}, { duration: '' }).durationMs).toBe(0);
  });
});

describe('the Target', () => {
  it('is the Subject of a swapped definition alone', () => {
    const file = { mine: { value: [24] }, out: { value: [24], post: { add: 'mine' }, target: true, type: 2 } };
    expect(run(file, { actor: { scale: 1 }, target: { scale: 20 } }).writes).toEqual([
      { on: 'target', name: 'out', type: 2, value: 21 },
    ]);
  });

  it.each([
    [{ value: 1, target: true }, null, 'no-target'],
    [{ value: 1, target: true }, undefined, ['/target']],
    [{ value: [1], else: 5 }, null, 'no-target'],
    [{ value: [1] }, undefined, ['/target']],
    [{ value: [1, 'Door'] }, {}, 'unexpected-target'],
    [{ value: [1, 'Door'] }, null, 9],
    [{ value: [1000] }, null, 'no-target'],
    [{ value: [24] }, undefined, 2],
  ])('decides %j with %j', (definition, target, expected) => {
    const actor = { scale: 2, functions: [{ function: 1, args: ['door'], value: 9 }] };
    expect(resultOf(definition, { actor, target })).toEqual(expected);
  });
});

describe('missing facts', () => {
  it('are all reported at once, each once, but not those of a branch that may not be taken', () => {
    const file = {
      a: { value: '0x801~My.esp', type: 2 },
      b: { value: '801~my.esp', post: { add: 'a' }, type: 1 },
      c: { value: 'Hidden', conditions: ['Perk', 'LaterPerk'], else: [80], type: 2 },
      d: { value: ['fSpeed', 2], type: 2 },
    };
    expect(run(file)).toMatchObject({
      status: 'incomplete',
      writes: [],
      missing: [
        { pointer: '/globals/-', example: { form: '0x801~My.esp', value: 1 } },
        { pointer: '/actor/perks/-', example: { form: 'Perk', passes: true } },
        { pointer: '/actor/graph/-', example: { name: 'fSpeed', type: 2, value: 1 } },
      ],
    });
  });

  it('hide a later failure, and do not matter after an earlier one', () => {
    const [unknown, failing] = [
      { value: 'Global', type: 1 },
      { ...fails, type: 2 },
    ];
    expect(run({ unknown, failing })).toMatchObject({ status: 'incomplete', failure: null });
    expect(run({ failing, unknown })).toMatchObject({ status: 'skipped', missing: [] });
  });

  it('do not turn into a verdict through a comparison', () => {
    const file = {
      on: { value: 'Global', post: { gt: 0 } },
      out: { value: 'A', conditions: ['on'], else: 'B', type: 2 },
    };
    expect(run(file).missing.map(({ example }) => example)).toEqual([{ form: 'Global', value: 1 }]);
  });
});

describe('a function that varies', () => {
  const file = {
    r: { value: [77] },
    twice: { value: 'r', post: { subtract: 'r' } },
    out: { value: 'twice', post: { multiply: 'twice' }, type: 2 },
  };

  it('draws afresh at each use, through any helper', () => {
    expect(run(file, random(80, 12, 5, 3)).writes[0]?.value).toBe(136);
  });

  it('keeps the lower bound of a clamp while the upper one draws', () => {
    expect(
      run({ r: file.r, out: { value: 0, post: { clamp: ['r', 'r'] }, type: 2 } }, random(3, 9)).writes[0]?.value,
    ).toBe(3);
  });

  it('is missing when its values run out', () => {
    expect(run(file, random(1, 2)).missing).toEqual([
      {
        pointer: '/actor/functions/0/values/-',
        example: 1,
        message: 'Give one more result of GetRandomPercent() on the actor: this is call 3.',
      },
    ]);
  });
});

describe('large files', () => {
  const doubling = (previous: string) => ({ value: previous, post: { add: previous } });
  const counting = (previous: string) => ({ value: previous, post: { add: 1 } });

  it('double sixty times at once', () => {
    expect(run(chain(60, { value: [24] }, doubling), { actor: { scale: 1 } }).writes[0]?.value).toBe(1.1529215e18);
    expect(run(chain(60, { value: [77] }, doubling), random(1, 2, 3)).status).toBe('incomplete');
  });

  it('chain 9,000 definitions, with a bounded trace', () => {
    const outcome = run(chain(9000, 0, counting), {}, { trace: true });
    expect(outcome.writes[0]?.value).toBe(9000);
    expect([outcome.trace?.length, outcome.traceOmitted]).toEqual([MAX_TRACE_STEPS, 18_002 - MAX_TRACE_STEPS]);
  });

  it('name the failure at the bottom of a long chain, and warn of it once', () => {
    const file = chain(3000, fails, counting);
    expect(run(file).failure?.definition).toBe('d0');
    expect(load(file).diagnostics).toHaveLength(1);
  });

  it('are stopped where every draw goes down a long chain', () => {
    const file = chain(1000, { value: [77] }, (previous) =>
      (Number(previous.slice(1)) < 980 ? counting : doubling)(previous),
    );
    expect(() => run(file, random(...Array(5000).fill(1)))).toThrow(expect.objectContaining({ code: 'work-limit' }));
  });

  it('are refused past the limits', () => {
    const many = { yes: 1, out: { value: 1, conditions: Array(MAX_PARTS).fill('yes'), type: 2 } };
    for (const file of [many, { ['n'.repeat(513)]: 1 }]) {
      expect(() => run(file)).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
    }
  });
});

it('treats any name as a name', () => {
  const names = ['__proto__', '2', 'w', 'values', '"); throw 1; ("', '${1}', '*/', '\0'];
  const members = names.map(
    (name, at) =>
      `${JSON.stringify(name)}: {"value": ${JSON.stringify(names[at - 1] ?? 0)}, "post": {"add": 1}, "type": 1}`,
  );
  const { writes } = run(`{${members.join()}}`, {}, { trace: true });
  expect(writes.map(({ name, value }) => [name, value])).toEqual(names.map((name, at) => [name, at + 1]));
});

it('traces each step, with its place', () => {
  const file = `{
    "on": {"value": "Enabled", "post": {"gt": 0}},
    "speed": {"value": 1.5, "conditions": ["on"], "post": {"multiply": 2}, "type": 2},
    "root": {"value": "speed", "post": {"asin": true}, "type": 2}
  }`;
  const { trace } = run(file, { globals: [{ form: 'Enabled', value: 3 }] }, { trace: true, duration: 'speed' });
  expect(
    trace?.map((step) => [
      step.place.line,
      step.depth,
      step.definition,
      step.kind,
      step.text,
      step.failed || step.value,
    ]),
  ).toEqual([
    [2, 1, 'on', 'value', '"Enabled"', 3],
    [2, 1, 'on', 'operation', '"gt": 0', 1],
    [3, 0, 'speed', 'condition', '"on"', 1],
    [3, 0, 'speed', 'value', '1.5', 1.5],
    [3, 0, 'speed', 'operation', '"multiply": 2', 3],
    [3, 0, 'speed', 'duration', '"speed"', 3],
    [4, 0, 'root', 'value', '"speed"', 3],
    [4, 0, 'root', 'operation', '"asin": true', true],
  ]);
});

it('never changes a definite answer when more facts are given, nor contradicts what the rules foresee', () => {
  const FACTS = ['A', 'B', 'C'];
  const definition = (at: number) => {
    const earlier = Array.from({ length: at }, (_, index) => `d${index}`);
    const operand = fc.constantFrom<string | number>(0, 1, -2, 3e38, ...earlier);
    const source = fc.oneof(operand, fc.constantFrom<unknown>(...FACTS, [24], [77]));
    return fc.record(
      {
        value: source,
        else: source,
        conditions: fc.subarray(['Perk', ...earlier]),
        post: fc.oneof(
          fc.record({ multiply: operand }),
          fc.record({ gt: operand }),
          fc.record({ clamp: fc.tuple(fc.constant(0), operand) }),
        ),
        type: fc.constantFrom(0, 1, 2),
        target: fc.constantFrom(false, false, false, true),
      },
      { requiredKeys: ['value', 'type'] },
    );
  };
  const file = fc
    .tuple(...[0, 1, 2, 3].map(definition))
    .map((all) => Object.fromEntries(all.map((one, at) => [`d${at}`, one])));
  const statuses = new Set<string>();
  fc.assert(
    fc.property(file, fc.subarray(FACTS), fc.boolean(), fc.boolean(), (content, known, passes, hasTarget) => {
      const reference = {
        scale: 2,
        perks: [{ form: 'Perk', passes }],
        functions: [{ function: 77, values: Array.from({ length: 600 }, (_, at) => at % 7) }],
      };
      const globals = FACTS.map((form, at) => ({ form, value: at - 1 }));
      const target = hasTarget ? reference : null;
      const whole = run(content, { globals, actor: reference, target });
      const part = run(content, {
        globals: globals.filter(({ form }) => known.includes(form)),
        actor: { ...reference, perks: known.length > 1 ? reference.perks : [] },
        target: known.length > 2 ? target : undefined,
      });
      const folded = load(content).folded![hasTarget ? 'withTarget' : 'withoutTarget'];
      if (folded.some((result) => typeof result === 'object')) expect(whole.status).toBe('skipped');
      for (const [at, { type, value }] of whole.writes.entries()) {
        if (type === 2 && !Number.isNaN(folded[at])) expect(Math.fround(value)).toBe((folded[at] as number) + 0);
      }
      statuses.add(part.status);
      expect(whole.status).not.toBe('incomplete');
      if (part.status === 'incomplete') expect(part.missing).not.toEqual([]);
      else expect(part).toEqual(whole);
    }),
    { numRuns: 150 },
  );
  expect([...statuses].sort()).toEqual(['incomplete', 'ok', 'skipped']);
});
