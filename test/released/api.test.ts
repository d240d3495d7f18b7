import { readFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges, findDangerousChanges } from 'graphql';
import { describe, expect, it } from 'vitest';
import { buildGraphqlSchema, buildOpenApi } from '../../scripts/api-descriptions.ts';
import { openApiBreaks } from './support/openapi-breaks.ts';
import { readRecord, recordUrl } from './support/record.ts';

it('keeps the released REST API', async () => {
  expect(openApiBreaks(readRecord('openapi.json'), await buildOpenApi())).toEqual([]);
});

it('keeps the released GraphQL schema', () => {
  const [released, today] = [buildSchema(readFileSync(recordUrl('schema.graphql'), 'utf8')), buildGraphqlSchema()];
  const defaults = findDangerousChanges(released, today).filter(({ type }) => type === 'ARG_DEFAULT_VALUE_CHANGE');
  expect([...findBreakingChanges(released, today), ...defaults]).toEqual([]);
});

describe('the comparison of OpenAPI documents', () => {
  function breaksAfter(edit) {
    const make = () => {
      const json = (schema) => ({ content: { 'application/json': { schema } } });
      const input = {
        type: 'object',
        properties: { name: { type: 'string', maxLength: 9 }, game: { type: 'string', enum: ['a', 'b'] } },
        additionalProperties: false,
      };
      const answer = {
        type: 'object',
        properties: { id: { type: 'integer' }, parts: { type: 'array', items: { $ref: '#/components/schemas/Part' } } },
        required: ['id'],
      };
      const route = {
        parameters: [{ in: 'query', name: 'limit', schema: { type: 'integer', default: 5 } }],
        requestBody: json(input),
        responses: { 200: json({ $ref: '#/components/schemas/Part' }) },
      };
      return { paths: { '/a': { post: route } }, components: { schemas: { Part: answer } }, route, input, answer };
    };
    const today = make();
    edit(today);
    return openApiBreaks(make(), today);
  }

  it.each([
    ['is gone', ({ paths }) => delete paths['/a']],
    ['now needs a token', ({ route }) => (route.security = [{ bearer: [] }])],
    ['query limit is gone', ({ route }) => route.parameters.pop()],
    ['query limit is now required', ({ route }) => (route.parameters[0].required = true)],
    ['query limit has another default', ({ route }) => (route.parameters[0].schema.default = 6)],
    ['body.name is gone', ({ input }) => delete input.properties.name],
    ['body.name is now required', ({ input }) => (input.required = ['name'])],
    ['body.name is narrowed by maxLength', ({ input }) => (input.properties.name.maxLength = 8)],
    ['body.name is narrowed by pattern', ({ input }) => (input.properties.name.pattern = '^a')],
    ['body.name is no longer string', ({ input }) => (input.properties.name.type = 'number')],
    ['body.game lost the value "b"', ({ input }) => input.properties.game.enum.pop()],
    ['200 is gone', ({ route }) => delete route.responses[200]],
    ['200.id is gone', ({ answer }) => delete answer.properties.id],
    ['200.id is now optional', ({ answer }) => (answer.required = [])],
    [
      '200.id may now be null',
      ({ answer }) => (answer.properties.id = { anyOf: [{ type: 'integer' }, { type: 'null' }] }),
    ],
    ['200.id may now be number', ({ answer }) => (answer.properties.id.type = 'number')],
    ['200.parts[] is no longer object', ({ answer }) => (answer.properties.parts.items = { type: 'string' })],
  ])('finds that a route %s', (text, edit) => {
    expect(breaksAfter(edit)).toContain(`POST /a ${text}`);
  });

  it('lets additions and wider inputs pass', () => {
    const breaks = breaksAfter(({ paths, route, input, answer }) => {
      paths['/b'] = { get: route };
      route.parameters.push({ in: 'query', name: 'more', schema: { type: 'string' } });
      input.properties.name = { type: ['string', 'null'], maxLength: 10 };
      input.properties.game.enum.push('c');
      input.properties.more = answer.properties.more = { type: 'string' };
      answer.required.push('more', 'parts');
    });
    expect(breaks).toEqual([]);
  });
});
