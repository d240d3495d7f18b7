import {
  buildClientSchema,
  getIntrospectionQuery,
  isEnumType,
  isInputObjectType,
  isObjectType,
  validateSchema,
} from 'graphql';
import { describe, expect, it } from 'vitest';
import { OPERATIONS } from '../../src/api/operations.ts';
import { MAX_QUERY_DEPTH } from '../../src/graphql/cost.ts';
import { MAX_QUERY_LENGTH, MAX_QUERY_TOKENS } from '../../src/graphql/index.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const codeOf = async (query: string) => (await server.graphql(query)).errors?.[0].extensions.code;

it('has a valid schema, in which every type and operation is described', async () => {
  const schema = buildClientSchema((await server.graphql(getIntrospectionQuery())).data);
  expect(validateSchema(schema)).toEqual([]);
  const roots = [schema.getQueryType(), schema.getMutationType()];
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => isObjectType(type) || isInputObjectType(type) || isEnumType(type),
  );
  const described = [...types, ...roots.flatMap((root) => Object.values(root.getFields()))];
  expect(described.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

it('offers what REST offers, under the same names', async () => {
  const { paths } = (await server.anonymous.get('/openapi.json')).body;
  const routes = Object.values(paths).flatMap((methods) => Object.values(methods));
  const fields = OPERATIONS.map(({ name }) => name);
  const answersJson = (route) =>
    !route.operationId.endsWith('JsonSchema') &&
    'application/json' in (route.responses[200] ?? route.responses[201]).content;
  expect(
    routes
      .filter((route) => answersJson(route) && !fields.includes(route.operationId))
      .map((route) => route.operationId),
  ).toEqual([]);
});

it("gives REST's code for one field's failure, and still answers the others", async () => {
  expect(await server.graphql('{ mod(mod: "absent") { slug } mods { total } }')).toMatchObject({
    data: { mod: null, mods: { total: 0 } },
    errors: [{ path: ['mod'], extensions: { code: 'mod-not-found', status: 404 } }],
  });
});

it('takes null for an argument that is left out', async () => {
  const query = 'query ($cursor: String) { mods(cursor: $cursor) { total } }';
  expect(await server.graphql(query, { cursor: null })).toEqual({ data: { mods: { total: 0 } } });
});

it('takes null for the parts of a request that are left out', async () => {
  const query = '{ __typename }';
  const answers = [
    await server.anonymous.post('/graphql').send({ query, variables: null, operationName: null, extensions: null }),
    await server.anonymous.post('/graphql').send({ query, operationName: '' }),
    await server.anonymous.get('/graphql').query({ query, variables: 'null', operationName: '', extensions: 'null' }),
    await server.anonymous.get('/graphql').query({ query, variables: '', extensions: '' }),
  ];
  for (const { body } of answers) expect(body).toEqual({ data: { __typename: 'Query' } });
});

it('runs the named operation of a document, also once another is compiled', async () => {
  const query = 'query A { a: __typename } query B { b: __typename }';
  for (const operationName of ['A', 'A', 'A', 'B', 'B', 'B', 'A']) {
    const { body } = await server.anonymous.post('/graphql').send({ query, operationName });
    expect(body.data).toEqual({ [operationName.toLowerCase()]: 'Query' });
  }
});

it('gives one error for a wrong variable, compiled or not', async () => {
  for (let round = 0; round < 4; round++) {
    const { errors } = await server.graphql('query ($n: Int) { mods(limit: $n) { total } }', { n: 'x' });
    expect(errors).toMatchObject([{ message: expect.stringContaining('$n'), extensions: { code: 'invalid-request' } }]);
  }
});

it('runs no mutation on GET', async () => {
  const query = 'mutation { __typename }';
  await server.admin.get('/graphql').query({ query }).expect(405);
  await server.admin.get('/graphql').query({ query, operationName: 'Absent' }).expect(400);
});

describe('limits', () => {
  const nested = (depth: number) => `{ __type(name: "Mod") { ${'ofType { '.repeat(depth - 2)}name${' }'.repeat(depth)}`;

  it('depth', async () => {
    expect(await codeOf(nested(MAX_QUERY_DEPTH))).toBeUndefined();
    expect(await codeOf(nested(MAX_QUERY_DEPTH + 1))).toBe('query-too-costly');
  });

  it('lists within lists', async () => {
    const query = (limit) => `{ mods(limit: ${limit}) { items { versions(limit: ${limit}) { items { version } } } } }`;
    expect(await codeOf(query(100))).toBeUndefined();
    expect(await codeOf(query(1000))).toBe('query-too-costly');
  });

  it('a limit in a variable counts as what it is, each time', async () => {
    const query = (declared) =>
      `query (${declared}) { mods(limit: $n) { items { ...Versions } } }
       fragment Versions on Mod { versions(limit: $n) { items { version } } }`;
    const codeWith = async (declared, variables) =>
      (await server.graphql(query(declared), variables)).errors?.[0].extensions.code;
    for (const n of [20, 20, 20, 1000, 20, null, undefined]) {
      expect(await codeWith('$n: Int', { n })).toBe(n === 1000 ? 'query-too-costly' : undefined);
    }
    expect(await codeWith('$n: Int = 1000', {})).toBe('query-too-costly');
    expect(await codeWith('$n: Int = 1000', { n: 20 })).toBeUndefined();
    const get = (n) => server.anonymous.get('/graphql').query({ query: query('$n: Int'), variables: `{"n": ${n}}` });
    expect([(await get(20)).status, (await get(1000)).status]).toEqual([200, 400]);
  });

  it('fragments that double', async () => {
    const fragments = Array.from({ length: 60 }, (_, n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`);
    expect(await codeOf(`{ ...F0 } ${fragments.join(' ')} fragment F60 on Query { __typename }`)).toBe(
      'query-too-costly',
    );
  });

  it.each([
    ['width', `{ ${'__typename '.repeat(MAX_QUERY_TOKENS)} }`],
    ['nesting', `{ mods(limit: ${'['.repeat(MAX_QUERY_TOKENS)}`],
    ['length', `{ __typename } #${'x'.repeat(MAX_QUERY_LENGTH)}`],
  ])('%s', async (_, query) => {
    expect(await codeOf(query)).toBe('query-too-costly');
  });

  it('one field, repeated', async () => {
    expect(await codeOf(`{ ${'__typename '.repeat(400)} }`)).toBeUndefined();
    expect((await server.graphql(`{ ${'__typename '.repeat(1990)} }`)).errors).toMatchObject([
      { message: expect.stringContaining('repeats fields'), extensions: { code: 'query-too-costly' } },
    ]);
  });

  it('a fragment that spreads itself', async () => {
    await server.anonymous.post('/graphql').send({ query: '{ ...A } fragment A on Query { ...A }' }).expect(400);
  });
});
