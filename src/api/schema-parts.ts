import { z } from 'zod';

/** A field's schema without the wrappers that say whether it may be left out. */
export interface FieldParts {
  readonly core: z.ZodType;
  readonly optional: boolean;
  readonly nullable: boolean;
  readonly defaultValue: unknown;
  readonly description: string | undefined;
}

export function partsOf(schema: z.core.$ZodType): FieldParts {
  let core = schema as z.ZodType;
  let [optional, nullable] = [false, false];
  let defaultValue: unknown;
  let description = core.description;
  for (;;) {
    if (core instanceof z.ZodOptional) optional = true;
    else if (core instanceof z.ZodNullable) nullable = true;
    else if (core instanceof z.ZodDefault) defaultValue = core.def.defaultValue;
    else if (!(core instanceof z.ZodReadonly || core instanceof z.ZodLazy)) break;
    core = core.unwrap() as z.ZodType;
    description ??= core.description;
  }
  return { core, optional, nullable, defaultValue, description };
}

/** The schema that carries the `id`: `.describe()` makes a copy that has none of its own. */
export function namedSchemaOf(schema: z.ZodType): { readonly id: string; readonly schema: z.ZodType } | undefined {
  for (let at: z.ZodType | undefined = schema; at; at = at._zod.parent as z.ZodType | undefined) {
    const id = at.meta()?.id;
    if (id !== undefined) return { id, schema: at };
  }
  return undefined;
}
