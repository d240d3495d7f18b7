const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];

type Side = 'input' | 'answer';

/** What in today's OpenAPI document would break a client of the released one. The names of schemas do not count. */
export function openApiBreaks(released, today): string[] {
  const schemas = new SchemaComparison(released, today);
  return Object.entries<object>(released.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, was]) => {
      const now = today.paths[path]?.[method];
      const breaks = now ? [...operationBreaks(was, now, schemas)] : ['is gone'];
      return breaks.map((text) => `${method.toUpperCase()} ${path} ${text}`);
    }),
  );
}

function* operationBreaks(was, now, schemas: SchemaComparison): Generator<string> {
  if (was.operationId !== now.operationId) yield 'has another operationId';
  if (isOpen(was) && !isOpen(now)) yield 'now needs a token';

  const [before, after] = [parametersOf(was), parametersOf(now)];
  for (const [name, { schema }] of before) {
    yield* after.has(name) ? schemas.breaks(schema, after.get(name).schema, 'input', name) : [`${name} is gone`];
  }
  for (const [name, { required }] of after)
    if (required && !before.get(name)?.required) yield `${name} is now required`;

  if (now.requestBody?.required && !was.requestBody?.required) yield 'body is now required';
  yield* contentBreaks(was.requestBody, now.requestBody, 'input', 'body', schemas);
  for (const [status, answer] of Object.entries(was.responses)) {
    if (now.responses[status]) yield* contentBreaks(answer, now.responses[status], 'answer', status, schemas);
    else yield `${status} is gone`;
  }
}

function* contentBreaks(was, now, side: Side, place: string, schemas: SchemaComparison): Generator<string> {
  for (const type of Object.keys(was?.content ?? {})) {
    if (now?.content?.[type]) yield* schemas.breaks(was.content[type].schema, now.content[type].schema, side, place);
    else yield `${place} as ${type} is gone`;
  }
}

const isOpen = ({ security = [] }) => security.length === 0 || security.some((way) => Object.keys(way).length === 0);

const parametersOf = ({ parameters = [] as { in: string; name: string }[] }) =>
  new Map(parameters.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter] as const));

/** Whether every value of the type `inner` has the type `outer`. No type is any type. */
const within = (inner?: string, outer?: string) =>
  outer === undefined || inner === outer || (inner === 'integer' && outer === 'number');

const valuesOf = (schema) => ('const' in schema ? [schema.const] : schema.enum);

/** A schema as the plain schemas of which a value must fit one, each with at most one type. */
function alternativesOf(schema, document) {
  if (schema === false) return [];
  if (schema === true || schema === undefined) return [{}];
  const { $ref, anyOf, oneOf, allOf, ...rest } = schema;
  if (allOf?.length > 1) throw new Error('The comparison cannot read an allOf of several schemas.');
  const parts = $ref ? [document.components.schemas[$ref.split('/').at(-1)]] : (anyOf ?? oneOf ?? allOf);
  if (parts) return parts.flatMap((part) => alternativesOf(part, document)).map((part) => ({ ...part, ...rest }));
  return [rest.type].flat().map((type) => ({ ...rest, type }));
}

class SchemaComparison {
  readonly #released;
  readonly #today;
  /** The pairs that are being compared, so that a recursive schema ends. */
  readonly #open: unknown[][] = [];

  constructor(released, today) {
    this.#released = released;
    this.#today = today;
  }

  breaks(was, now, side: Side, place: string): string[] {
    if (this.#open.some((pair) => pair[0] === was && pair[1] === now)) return [];
    this.#open.push([was, now]);
    const [before, after] = [alternativesOf(was, this.#released), alternativesOf(now, this.#today)];
    const breaks = before.flatMap((old) => {
      const tries: string[][] = after
        .filter(({ type }) => (side === 'input' ? within(old.type, type) : within(type, old.type)))
        .map((next) => [...this.#plainBreaks(old, next, side, place)]);
      if (tries.length > 0) return tries.sort((a, b) => a.length - b.length)[0];
      return side === 'answer' && old.type === 'null' ? [] : [`${place} is no longer ${old.type ?? 'any value'}`];
    });
    const added = side === 'answer' ? after.filter(({ type }) => !before.some((old) => within(type, old.type))) : [];
    this.#open.pop();
    return [...breaks, ...added.map(({ type }) => `${place} may now be ${type ?? 'any value'}`)];
  }

  *#plainBreaks(was, now, side: Side, place: string): Generator<string> {
    for (const value of valuesOf(was) ?? []) {
      if (valuesOf(now)?.includes(value) === false) yield `${place} lost the value ${JSON.stringify(value)}`;
    }
    for (const [name, field] of Object.entries(was.properties ?? {})) {
      const next = now.properties?.[name];
      yield* next ? this.breaks(field, next, side, `${place}.${name}`) : [`${place}.${name} is gone`];
    }
    if (was.type === 'array') yield* this.breaks(was.items, now.items, side, `${place}[]`);
    if (was.type === 'object' && (side === 'input' || typeof was.additionalProperties === 'object')) {
      yield* this.breaks(was.additionalProperties, now.additionalProperties, side, `${place}.*`);
    }

    if (side === 'answer') {
      for (const name of was.required ?? []) {
        if (now.properties?.[name] && !now.required?.includes(name)) yield `${place}.${name} is now optional`;
      }
      return;
    }
    for (const name of now.required ?? []) if (!was.required?.includes(name)) yield `${place}.${name} is now required`;
    if (now.propertyNames) {
      yield* this.breaks(was.propertyNames ?? { type: 'string' }, now.propertyNames, side, `${place} keys`);
    }
    if ('default' in was && JSON.stringify(was.default) !== JSON.stringify(now.default))
      yield `${place} has another default`;
    const narrowed = [
      ...LOWER_BOUNDS.filter((bound) => now[bound] > (was[bound] ?? -Infinity)),
      ...UPPER_BOUNDS.filter((bound) => now[bound] < (was[bound] ?? Infinity)),
      ...['pattern', 'format', 'multipleOf'].filter((rule) => rule in now && now[rule] !== was[rule]),
      ...(valuesOf(now) && !valuesOf(was) ? ['enum'] : []),
    ];
    for (const rule of narrowed) yield `${place} is narrowed by ${rule}`;
  }
}
