import fastJson from 'fast-json-stringify';
import { z } from 'zod';

const PART_LENGTH = 8192;

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Serializer = (answer: unknown) => string;

/** Writes what `JSON.stringify` would, a few times sooner. It is compiled on first use. */
export function serializerOf(schema: z.ZodType): Serializer {
  let serialize: Serializer | undefined;
  return (answer) => {
    serialize ??= fastJson(outlineOf(z.toJSONSchema(schema)) as fastJson.AnySchema) as Serializer;
    return serialize(answer);
  };
}

/** The same for an answer whose first field is a long list. One string would be a tree of pieces, each kept to the end. */
export function listSerializerOf<Field extends string>(
  schema: z.ZodObject<Record<Field, z.ZodArray<z.ZodType>>>,
  field: Field,
): (answer: Record<Field, readonly unknown[]>) => Buffer {
  const serialize = serializerOf(schema.shape[field].element);
  const opening = `{"${field}":[`;
  return (answer) => {
    const items = answer[field];
    const parts = [Buffer.from(opening)];
    let text = '';
    for (let at = 0; at < items.length; at++) {
      text += at === 0 ? serialize(items[at]) : `,${serialize(items[at])}`;
      if (text.length < PART_LENGTH) continue;
      parts.push(Buffer.from(text));
      text = '';
    }
    const rest = JSON.stringify({ ...answer, [field]: [] }).slice(opening.length);
    return Buffer.concat([...parts, Buffer.from(text + rest)]);
  };
}

/**
 * Only the types. With `required` the library would change the order of fields, and with `anyOf` it would validate.
 * What has no plain type it leaves to `JSON.stringify`.
 */
function outlineOf(root: JsonSchema, schema: JsonSchema = root): object {
  const { $ref, anyOf, type, properties, items } = schema;
  if ($ref) return outlineOf(root, root.$defs![$ref.slice('#/$defs/'.length)]);
  if (anyOf?.length === 2 && anyOf[1]!.type === 'null') return { ...outlineOf(root, anyOf[0]), nullable: true };
  if (type === 'array') return { type, items: outlineOf(root, items as JsonSchema) };
  if (type !== 'object') return type ? { type } : {};
  if (!properties) return {};
  const fields = Object.entries(properties).map(([name, field]) => [name, outlineOf(root, field as JsonSchema)]);
  return { type, properties: Object.fromEntries(fields) as object };
}
