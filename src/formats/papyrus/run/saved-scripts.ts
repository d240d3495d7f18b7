import { z } from 'zod';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { Float, Form, MAX_SAVE_CONTENT, NO_FORM, parseForm, type Run } from '../../jcontainers/provides.ts';
import { typeNamed } from '../game-types.ts';
import { spellType } from '../syntax/tree.ts';
import type { Program } from './program.ts';
import { Instance, isPrimitive, primitiveTypeOf, ScriptArray, Struct, UNSET, type Value } from './values.ts';

/** A float is spelled out, since JSON has no infinity. An instance, array or struct is its position, so that sharing is kept. */
const valueSchema = z.union([
  z.int32(),
  z.string(),
  z.boolean(),
  z.null(),
  z.object({ float: z.string() }),
  z.object({ form: z.string() }),
  z.object({ instance: z.int() }),
  z.object({ shared: z.int() }),
]);

/** The `scripts` of a save. */
const savedSchema = z.object({
  instances: z.array(
    z.object({
      script: z.string(),
      state: z.string().optional(),
      variables: z.array(z.tuple([z.string(), valueSchema])),
    }),
  ),
  shared: z.array(
    z.union([
      z.object({ array: z.string(), values: z.array(valueSchema) }),
      z.object({ struct: z.string(), members: z.array(z.tuple([z.string(), z.string(), valueSchema])) }),
    ]),
  ),
});

type SavedScripts = z.infer<typeof savedSchema>;
type SavedValue = z.infer<typeof valueSchema>;

const MAX_INSTANCES = 0xffff;

export function saveScripts(run: Run, program: Program): SavedScripts | undefined {
  if (program.instances.size === 0) return undefined;
  const positions = new Map([...program.instances.values()].map((instance, position) => [instance, position]));
  const met = new Map<ScriptArray | Struct, number>();
  let characters = 0;
  const encode = (value: Value): SavedValue => {
    run.budget.spend(1);
    characters += typeof value === 'string' ? value.length : value instanceof Form ? value.plugin.length : 1;
    if (characters > MAX_SAVE_CONTENT) {
      throw new LoadstoneError(
        'limit-exceeded',
        `The scripts’ variables would take more than ${MAX_SAVE_CONTENT} bytes in the save.`,
      );
    }
    if (typeof value !== 'object' || value === null) return value === UNSET ? null : value;
    if (value instanceof Float) return { float: Object.is(value.value, -0) ? '-0' : String(value.value) };
    if (value instanceof Form) return { form: value.text };
    if (value instanceof Instance) return { instance: positions.get(value)! };
    if (!met.has(value)) met.set(value, met.size);
    return { shared: met.get(value)! };
  };
  const instances = Array.from(positions.keys(), ({ name, state, variables }) => ({
    script: name.text,
    state,
    variables: Array.from(variables, ([slot, value]): [string, SavedValue] => [slot, encode(value)]),
  }));
  // The map grows while it is gone through.
  const shared = Array.from(met.keys(), (held): SavedScripts['shared'][number] =>
    held instanceof ScriptArray
      ? { array: held.type.text, values: held.values.map(encode) }
      : {
          struct: held.name,
          members: Array.from(held.members.values(), ({ name, type, value }) => [name, spellType(type), encode(value)]),
        },
  );
  return { instances, shared };
}

/** In place of the instances that the program has. */
export function loadScripts(run: Run, program: Program, json: unknown): void {
  program.forgetInstances();
  if (json === undefined) return;
  const saved = savedSchema.safeParse(json).data ?? damaged();
  if (saved.instances.length > MAX_INSTANCES) damaged();
  const instances = saved.instances.map(({ script }) =>
    program.instanceNamed({ text: script, key: script.toLowerCase() }),
  );
  const shared = saved.shared.map((held) =>
    'array' in held ? new ScriptArray(typeNamed(held.array), []) : new Struct(held.struct, []),
  );
  const decode = (value: SavedValue): Value => {
    if (typeof value !== 'object' || value === null) return value;
    if ('float' in value) return new Float(Number(value.float));
    if (!('form' in value))
      return ('instance' in value ? instances[value.instance] : shared[value.shared]) ?? damaged();
    const form = run.order.admit(parseForm(value.form) ?? damaged());
    if (form === NO_FORM)
      run.notes.add('jc-form-lost', `A script held ${value.form}, whose plugin the load order lacks. It is now None.`);
    return form === NO_FORM ? null : form;
  };
  saved.shared.forEach((held, position) => {
    const made = shared[position]!;
    if ('array' in held && made instanceof ScriptArray) {
      for (const value of held.values.map(decode)) {
        if (isPrimitive(made.type) && primitiveTypeOf(value)?.key !== made.type.key) damaged();
        made.values.push(value);
      }
    } else if ('members' in held && made instanceof Struct) {
      for (const [name, type, value] of held.members)
        made.members.set(name.toLowerCase(), { name, type: typeNamed(type), value: decode(value) });
    }
  });
  saved.instances.forEach(({ state, variables }, position) => {
    const instance = instances[position]!;
    instance.state = state;
    for (const [slot, value] of variables) instance.variables.set(slot, decode(value));
  });
}

function damaged(): never {
  throw new LoadstoneError('invalid-save', 'The save is damaged: its scripts are not as a run leaves them.');
}
