import fastJson from 'fast-json-stringify';
import { z } from 'zod';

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
