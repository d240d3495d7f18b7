import {
  GraphQLBoolean,
  GraphQLEnumType,
  GraphQLFloat,
  GraphQLInputObjectType,
  GraphQLInt,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLScalarType,
  GraphQLString,
  type GraphQLFieldConfigMap,
  type GraphQLInputFieldConfigMap,
  type GraphQLInputType,
  type GraphQLNamedType,
  type GraphQLOutputType,
} from 'graphql';
import { z } from 'zod';
import { namedSchemaOf, partsOf } from '../api/schema-parts.ts';

const JSON_SCALAR = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value, spelled as in REST.' });

export type Fields<Context> = GraphQLFieldConfigMap<unknown, Context>;

/** GraphQL's types, made from the Zod schemas. One with no `id` is named after where it stands. */
export class TypeBuilder<Context> {
  readonly #named = new Map<string, { readonly schema: z.ZodType; readonly type: GraphQLNamedType }>();
  readonly #extraFields: (schema: z.ZodType) => Fields<Context>;

  constructor(extraFields: (schema: z.ZodType) => Fields<Context>) {
    this.#extraFields = extraFields;
  }

  output(schema: z.core.$ZodType, fallbackName: string): GraphQLOutputType {
    const { core, optional, nullable } = partsOf(schema);
    const type =
      core instanceof z.ZodArray
        ? new GraphQLList(this.output(core.element, fallbackName))
        : core instanceof z.ZodObject
          ? this.#outputObject(core, fallbackName)
          : this.#leaf(core, fallbackName);
    return optional || nullable || admitsNull(core, type) ? type : new GraphQLNonNull(type);
  }

  inputFields({ shape }: z.ZodObject, ownerName: string): GraphQLInputFieldConfigMap {
    return mapFields(shape, (field, key) => {
      const { description, defaultValue } = partsOf(field);
      const type = this.#input(field, ownerName + capitalise(key));
      return { type, description, ...(typeof defaultValue !== 'object' && { defaultValue }) };
    });
  }

  #input(schema: z.core.$ZodType, fallbackName: string): GraphQLInputType {
    const { core, optional, nullable, defaultValue } = partsOf(schema);
    const type =
      core instanceof z.ZodArray
        ? new GraphQLList(this.#input(core.element, fallbackName))
        : core instanceof z.ZodObject
          ? this.#inputObject(core, fallbackName)
          : this.#leaf(core, fallbackName);
    return optional || nullable || defaultValue !== undefined || admitsNull(core, type)
      ? type
      : new GraphQLNonNull(type);
  }

  #outputObject(object: z.ZodObject, fallbackName: string): GraphQLObjectType {
    return this.#once(object, fallbackName, '', (name, description, schema) => {
      const fields = (): Fields<Context> => ({
        ...mapFields(object.shape, (field, key) => ({
          type: this.output(field, name + capitalise(key)),
          description: partsOf(field).description,
        })),
        ...this.#extraFields(schema),
      });
      return new GraphQLObjectType({ name, description, fields });
    });
  }

  #inputObject(object: z.ZodObject, fallbackName: string): GraphQLInputObjectType {
    return this.#once(object, fallbackName, 'Input', (name, description) => {
      const fields = (): GraphQLInputFieldConfigMap => this.inputFields(object, name.replace(/Input$/, ''));
      return new GraphQLInputObjectType({ name, description, fields });
    });
  }

  #leaf(schema: z.ZodType, fallbackName: string): GraphQLScalarType | GraphQLEnumType {
    if (schema instanceof z.ZodEnum) {
      const values = Object.fromEntries(schema.options.map((value) => [enumName(String(value)), { value }]));
      return this.#once(
        schema,
        fallbackName,
        '',
        (name, description) => new GraphQLEnumType({ name, description, values }),
      );
    }
    if (schema instanceof z.ZodNumber) return schema.format?.includes('int') ? GraphQLInt : GraphQLFloat;
    const kind = schema instanceof z.ZodLiteral ? typeof [...schema.values][0] : schema.def.type;
    if (kind === 'number') return GraphQLInt;
    return kind === 'string' ? GraphQLString : kind === 'boolean' ? GraphQLBoolean : JSON_SCALAR;
  }

  #once<Type extends GraphQLNamedType>(
    given: z.ZodType,
    fallbackName: string,
    suffix: string,
    make: (name: string, description: string | undefined, schema: z.ZodType) => Type,
  ): Type {
    const { id, schema } = namedSchemaOf(given) ?? { id: fallbackName, schema: given };
    const name = id.endsWith(suffix) ? id : id + suffix;
    const known = this.#named.get(name);
    if (known && known.schema !== schema) throw new Error(`Two schemas are named ${name}.`);
    if (known) return known.type as Type;
    const type = make(name, schema.description, schema);
    this.#named.set(name, { schema, type });
    return type;
  }
}

export function capitalise(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function admitsNull(schema: z.ZodType, type: unknown): boolean {
  return type === JSON_SCALAR && schema.safeParse(null).success;
}

function enumName(value: string): string {
  return value
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .replace(/^\d/, '_$&')
    .toUpperCase();
}

function mapFields<Field>(
  shape: z.ZodRawShape,
  map: (field: z.core.$ZodType, key: string) => Field,
): Record<string, Field> {
  return Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, map(field, key)]));
}
