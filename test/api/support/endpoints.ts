// Everything that can be called, read from the server's own schemas so that nothing new is missed.
import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isObjectType,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLObjectType,
} from 'graphql';
import { z } from 'zod';
import { OPERATIONS } from '../../../src/api/operations.ts';
import { buildSchema } from '../../../src/graphql/schema.ts';
import type { TestServer } from '../../support/server.ts';

export type Input = Record<string, unknown>;

export interface Reply {
  /** In GraphQL, that of its first error. */
  status: number;
  code?: string;
  text: string;
  json?: unknown;
}

export interface Endpoint {
  name: string;
  door: string;
  writes: boolean;
  input: z.ZodObject;
  /** Undefined unless the answer is an operation's, spelled as in REST. */
  output?: z.ZodType;
  call(input: Input, token?: string): Promise<Reply>;
}

const textOf = (value: unknown) => (typeof value === 'object' ? JSON.stringify(value) : String(value));
const authorized = (token?: string) => (token ? { authorization: `Bearer ${token}` } : {});

export async function endpointsOf(server: TestServer): Promise<Endpoint[]> {
  const { paths } = (await server.app.inject('/openapi.json')).json();
  const routes = Object.entries<Input>(paths).flatMap(([path, methods]) =>
    Object.entries<Input>(methods).map(([method, route]) => restEndpoint(server, method.toUpperCase(), path, route)),
  );
  const schema = buildSchema();
  const fields = [schema.getQueryType()!, schema.getMutationType()!].flatMap((root) =>
    Object.values(root.getFields()).map((field) => graphqlEndpoint(server, root.name.toLowerCase(), field)),
  );
  return [...routes, ...fields];
}

function restEndpoint({ app }: TestServer, method: string, path: string, route: Input): Endpoint {
  const operation = OPERATIONS.find(({ name }) => name === route.operationId);
  const parameters: Input[] = route.parameters ?? [];
  return {
    name: route.operationId,
    door: `${method} ${path}`,
    // A POST may be a read with a body, but only if its operation says so.
    writes: method !== 'GET' && !(method === 'POST' && operation?.kind === 'query'),
    input: operation?.input ?? z.object(Object.fromEntries(parameters.map((each) => [each.name, schemaOf(each)]))),
    output: operation?.output,
    async call(input, token) {
      const body = { ...input };
      const take = (name: string) => [[body[name] ?? []].flat(), delete body[name]][0] as unknown[];
      // A client would resolve `.` and `..`, and call another route. GraphQL gets them as they are.
      const segmentOf = (name: string) => percentEncoded(take(name).map(textOf).join()).replace(/^\.\.?$/, '$&%20');
      const filled = path.replace(/\{(\w+)\}/g, (_, name) => segmentOf(name));
      const inBody = Object.keys(route.requestBody?.content['application/json'].schema.properties ?? {});
      const query = parameters
        .filter(({ name, in: place }) => place === 'query' && !inBody.includes(name))
        .flatMap(({ name }) => take(name).map((value) => `${name}=${percentEncoded(textOf(value))}`));
      const {
        statusCode,
        body: text,
        headers,
      } = await app.inject({
        method: method as 'GET',
        url: `${filled}?${query.join('&')}`,
        headers: { ...authorized(token), ...(route.requestBody && { 'content-type': 'application/json' }) },
        payload: route.requestBody && jsonOf(body),
      });
      const json = /json/.test(String(headers['content-type'])) ? JSON.parse(text) : undefined;
      return { status: statusCode, code: statusCode >= 400 ? json?.code : undefined, text, json };
    },
  };
}

function schemaOf({ schema, required }: Input) {
  const type = schema.type === 'integer' ? z.int() : schema.type === 'boolean' ? z.boolean() : z.string();
  return required ? type : type.optional();
}

/** Unlike `encodeURIComponent`, it takes half a surrogate pair, and writes the bytes that a careless client would. */
function percentEncoded(text: string) {
  return [...text].map((each) => (each.isWellFormed() ? encodeURIComponent(each) : '%ED%A0%80')).join('');
}

/** JSON has no infinity, but a number can be too large for a double. */
function jsonOf(value: unknown) {
  const spelled = (_key: string, each: unknown) => (each === Infinity ? '<infinity>' : each);
  return JSON.stringify(value, spelled).replaceAll('"<infinity>"', '1e999');
}

function graphqlEndpoint({ app }: TestServer, kind: string, field: GraphQLField<unknown, unknown>): Endpoint {
  const { name, args } = field;
  const operation = OPERATIONS.find((each) => each.name === name)!;
  const list = (items: string[]) => (items.length > 0 ? `(${items.join(' ')})` : '');
  // One document for all inputs. A limit in a variable costs as much as the largest, so that has one without relations.
  const documentOf = (relations: number, given: typeof args) =>
    `${kind} ${list(given.map((arg) => `$${arg.name}: ${arg.type}`))} {
      ${name} ${list(given.map((arg) => `${arg.name}: $${arg.name}`))} ${selectionOf(field, relations, [])} }`;
  const withoutDefaults = (input: Input) => args.filter((arg) => arg.defaultValue === undefined || arg.name in input);
  return {
    name,
    door: `${kind} ${name}`,
    writes: kind === 'mutation',
    input: operation.input,
    async call(input, token) {
      const query = documentOf('limit' in input ? 0 : 1, withoutDefaults(input));
      const variables = Object.fromEntries(args.map((arg) => [arg.name, inGraphql(arg.type, input[arg.name])]));
      const { body: text } = await app.inject({
        method: 'POST',
        url: '/graphql',
        headers: { ...authorized(token), 'content-type': 'application/json' },
        payload: jsonOf({ query, variables }),
      });
      const { data, errors } = JSON.parse(text);
      return { status: 200, ...errors?.[0].extensions, text, json: data?.[name] };
    },
  };
}

/** Every field, and those that load other objects to a depth of `relations`. */
function selectionOf(field: GraphQLField<unknown, unknown>, relations: number, above: GraphQLObjectType[]): string {
  const type = getNamedType(field.type);
  if (!isObjectType(type)) return '';
  const selected = Object.values(type.getFields()).flatMap((each) => {
    const left = relations - (each.extensions.cost === undefined ? 0 : 1);
    if (left < 0 || above.includes(getNamedType(each.type) as GraphQLObjectType)) return [];
    const limit = each.args.some(({ name }) => name === 'limit') ? '(limit: 2)' : '';
    return `${each.name}${limit} ${selectionOf(each, left, [...above, type])}`;
  });
  return `{ ${selected.join(' ')} }`;
}

/** Spells enums as GraphQL does, and leaves whatever does not fit as it is. */
function inGraphql(given: GraphQLInputType, value: unknown): unknown {
  const type = getNullableType(given);
  if (isEnumType(type)) return type.getValues().find((each) => each.value === value)?.name ?? value;
  if (isListType(type) && Array.isArray(value)) return value.map((item) => inGraphql(type.ofType, item));
  if (!isInputObjectType(type) || value?.constructor !== Object) return value;
  const fields = type.getFields();
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, fields[key] ? inGraphql(fields[key].type, each) : each]),
  );
}
