import { spliced } from '../../../analysis/competitions/splice.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { Argument, Component, WrittenForm } from '../conditions/arguments.ts';
import type { Condition } from '../conditions/condition.ts';
import { conditionNamed } from '../conditions/names.ts';
import type { Submod } from '../model.ts';

/** Stands for a line that OAR cannot read. Its name may be one that OAR would know in JSON. */
const NEVER = { condition: 'CompareValues', 'Value A': { value: 0 }, Comparison: '==', 'Value B': { value: 1 } };

/** A `user.json` replaces its config whole, so it is the deciding file's own bytes, or a DAR folder's conditions in JSON. */
export function userConfigOf(submod: Submod, priority: number): { path: string; bytes: Uint8Array } {
  const { file, folder, prioritySpan, conditions } = submod;
  const path = file && /\/user\.json$/i.test(file.path) ? file.path : `${folder}/user.json`;
  if (file && prioritySpan) return { path, bytes: spliced(file.bytes, prioritySpan, String(priority)) };
  const config = { priority, conditions: conditions.map(({ condition }) => jsonOf(condition)) };
  return { path, bytes: Buffer.from(`${JSON.stringify(config, null, 4)}\n`) };
}

function jsonOf({ name, type, args, children, negated }: Condition): object {
  if (!type) return NEVER;
  const components = type.components.map((component): [string, unknown] => [
    component.key,
    component.type === 'multi' ? children.map(jsonOf) : jsonOfArgument(args[component.key], component),
  ]);
  return {
    // OAR reads one condition's exact name as another's.
    condition: conditionNamed(type.name)!.type === type ? type.name : name,
    requiredVersion: type.version,
    ...(negated && { negated }),
    ...Object.fromEntries(components),
  };
}

function jsonOfArgument(argument: Argument, { type }: Component): unknown {
  if (typeof argument !== 'object') return type === 'state' ? { scope: argument } : argument;
  const formOf = ({ plugin, id }: WrittenForm): object => ({ pluginName: plugin, formID: id.toString(16).toUpperCase() });
  switch (argument.kind) {
    case 'form':
      return type === 'keyword' ? { form: formOf(argument) } : formOf(argument);
    case 'editorId':
      return { editorID: argument.name };
    case 'number':
      return { value: shortestFloat32(argument.value) };
    case 'global':
      return argument.form ? { form: formOf(argument.form) } : { value: 0 };
    case 'actorValue':
      return { actorValue: argument.id, actorValueType: argument.type };
    case 'graphVariable':
      return { graphVariable: argument.name, graphVariableType: argument.type };
  }
}
