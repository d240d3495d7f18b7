import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import { partsOf } from '../../src/api/schema-parts.ts';
import { problemSchema } from '../../src/routes/problem.ts';
import { ADMIN_TOKEN, useServer } from '../support/server.ts';
import { endpointsOf, type Endpoint, type Input, type Reply } from './support/endpoints.ts';
import { stock, type Stock } from './support/stock.ts';

/** Seeded picks for each field, beside those that every field gets. */
const PICKS = Number(process.env.TEST_PICKS ?? 1);

const TEXTS = [
  ...['', ' ', '.', '..', '/', '\\', '%', '_', "'", '"', '(', '[', '*', '$&', '\r\n', 'İß😀', '\uffff', '\udc00\ud800'],
  ...['__proto__', 'constructor', 'toString', '-1', '0x', '1e999', '9'.repeat(30), '0xFFFFFFFFF~.esl', 'a & !b:*'],
  ...[100, 500, 1000, 100_000].flatMap((length) => ['a'.repeat(length), '語'.repeat(length)]),
];
const NUMBERS = [0, -1, 0.5, 2 ** 31 - 1, -(2 ** 31), 2 ** 32, 2 ** 53 - 1, 1e21, 1e308, -1e308, 5e-324, Infinity];
const SHAPES = [
  null,
  true,
  7,
  'a',
  [],
  {},
  [null],
  [[]],
  JSON.parse('{"__proto__": {"toString": 1}}'),
  { toString: 1 },
];

type Change = (valid: unknown) => unknown;

interface Field {
  path: string;
  schema: z.ZodType;
  /** The request with this field changed, and with whatever must be there to hold it. */
  change(request: unknown, change: Change): unknown;
}

function* fieldsOf(given: z.core.$ZodType, path = ''): Iterable<Field> {
  const { core } = partsOf(given);
  if (path) yield { path, schema: core, change: (value, change) => change(value) };
  if (core instanceof z.ZodArray) {
    for (const inner of fieldsOf(core.element, `${path}/0`))
      yield { ...inner, change: (list, change) => [inner.change(list?.[0], change), ...(list ?? []).slice(1)] };
  }
  if (!(core instanceof z.ZodObject)) return;
  for (const [key, schema] of Object.entries(core.shape)) {
    for (const inner of fieldsOf(schema, `${path}/${key}`))
      yield {
        ...inner,
        change: (value, change) => ({ ...(value ?? least(core)), [key]: inner.change(value?.[key], change) }),
      };
  }
}

/** The smallest value of the right shape. */
function least(given: z.core.$ZodType): unknown {
  const { core } = partsOf(given);
  if (core instanceof z.ZodEnum) return core.options[0];
  if (core instanceof z.ZodLiteral) return [...core.values][0];
  if (!(core instanceof z.ZodObject)) return { string: 'a', boolean: true, array: [] }[core.def.type as string] ?? 1;
  const required = Object.entries(core.shape).filter(([, field]) => !field.safeParse(undefined).success);
  const content = 'base64' in core.shape && { content: '{}' };
  return { ...Object.fromEntries(required.map(([key, field]) => [key, least(field)])), ...content };
}

function changesFor({ schema }: Field): { always: Change[]; pool: Change[] } {
  const to = (values: unknown[]) => values.map((value) => () => value);
  const textOf = (valid: unknown) => (typeof valid === 'string' ? valid : 'a');
  const unstorable = ['\0', '\ud800'].map((odd) => (valid: unknown) => textOf(valid) + odd);
  const appended = TEXTS.map((odd) => (valid: unknown) => textOf(valid) + odd);
  switch (schema.def.type) {
    case 'string':
      return { always: unstorable, pool: [...to([...TEXTS, null]), ...appended] };
    case 'number':
      return { always: to([2 ** 31 - 1, 2 ** 53 - 1]), pool: to([...NUMBERS, null]) };
    case 'array':
      return {
        always: [],
        pool: [...to(SHAPES), (list = [least((schema as z.ZodArray).element)]) => [...list, ...list]],
      };
    case 'unknown':
    case 'union':
      return { always: [...unstorable, () => Infinity], pool: to([...TEXTS, ...NUMBERS, ...SHAPES]) };
    case 'enum':
      return { always: [], pool: to([...(schema as z.ZodEnum).options, ...SHAPES]) };
    default:
      return { always: [], pool: to([...SHAPES, false]) };
  }
}

const server = useServer();
let endpoints: Endpoint[];
let stocked: Stock;

beforeAll(async () => {
  endpoints = await endpointsOf(server);
  stocked = await stock(server);
});

/** What is wrong with a reply, whatever was asked. */
function faultOf({ door, output }: Endpoint, { status, code, json, text }: Reply) {
  if (status >= 500) return `${status} ${code}`;
  if (!door.includes('/')) return code === 'invalid-query' ? text : undefined;
  const fit = (status >= 400 ? problemSchema : output)?.safeParse(json);
  if (fit?.error) return z.prettifyError(fit.error);
  // Parsing drops the fields that the schema lacks.
  return fit && JSON.stringify(fit.data).length !== text.length
    ? `undocumented fields in ${text.slice(0, 500)}`
    : undefined;
}

it('answers a valid request to every endpoint as its schema says', async () => {
  for (const endpoint of endpoints) {
    // Not even the administrator makes mods under another's name.
    const token = endpoint.name === 'createMods' ? stocked.owner.token : ADMIN_TOKEN;
    const reply = await endpoint.call(await stocked.requestFor(endpoint), token);
    expect.soft(reply.status, `${endpoint.door}: ${reply.text.slice(0, 300)}`).toBeLessThan(400);
    expect.soft(faultOf(endpoint, reply), endpoint.door).toBeUndefined();
  }
});

it.each(['REST', 'GraphQL'])(
  'gives no 500 in %s, whatever any one field holds',
  { timeout: 120_000 * PICKS },
  async (door) => {
    const faults: string[] = [];
    const picks = fc.sample(fc.noBias(fc.nat()), 10_007);
    const tried = new Set<string>();
    let [sent, accepted] = [0, 0];
    for (const endpoint of endpoints.filter((each) => each.door.includes('/') === (door === 'REST'))) {
      let request: Input | undefined;
      for (const field of fieldsOf(endpoint.input)) {
        const { always, pool } = changesFor(field);
        // Every operation resolves its source in the same way, so only the first gives those fields all their values.
        const isRepeat = field.path.startsWith('/source/') && tried.has(field.path);
        tried.add(field.path);
        const picked = Array.from(
          { length: PICKS },
          (_, at) => pool[picks[(sent + at) % picks.length]! % pool.length]!,
        );
        for (const change of new Set(isRepeat ? picked.slice(0, 1) : [...always, ...picked])) {
          request ??= await stocked.requestFor(endpoint);
          const changed = field.change(request, change);
          const reply = await endpoint.call(changed, ADMIN_TOKEN);
          const fault = faultOf(endpoint, reply);
          if (fault) faults.push(`${endpoint.door} ${field.path} ${JSON.stringify(changed).slice(0, 400)}: ${fault}`);
          sent++;
          if (reply.status < 400) accepted++;
          if (reply.status < 400 && endpoint.writes) request = undefined;
        }
      }
    }
    expect(faults).toEqual([]);
    // Requests that all stopped at the schema would prove nothing.
    expect(accepted / sent).toBeGreaterThan(0.15);
  },
);
