// Writes the conditions of a DAR folder as JSON that OAR reads to the same effect.
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { Argument, Component, WrittenForm } from './arguments.ts';
import type { Condition } from './condition.ts';

/** For a `user.json`. It is not for an add-on's conditions, whose components are not kept. */
export function conditionsAsJson(conditions: readonly Condition[]): object[] {
  return conditions.map(({ name, type, args, children, negated, disabled }) => {
    // JSON knows more names than a line of text does, and this must stay false.
    if (!type) return { condition: `Unknown: ${name}` };
    const components = type.components.map((component): [string, unknown] => [
      component.key,
      component.type === 'multi' ? conditionsAsJson(children) : argumentAsJson(args[component.key], component),
    ]);
    return {
      // In its own spelling, OAR takes this one for IsEquippedPower.
      condition: type.name === 'IsEquippedShout' ? name : type.name,
      requiredVersion: type.version,
      ...(negated && { negated }),
      ...(disabled && { disabled }),
      ...Object.fromEntries(components),
    };
  });
}

function formAsJson(form: WrittenForm | undefined): object {
  return { pluginName: form?.plugin ?? '', formID: form?.id.toString(16).toUpperCase() ?? '' };
}

function argumentAsJson(argument: Argument, { type }: Component): unknown {
  if (type === 'state') return { scope: argument, shouldResetOnLoopOrEcho: false };
  if (argument === undefined) return type === 'form' ? formAsJson(undefined) : { editorID: '' };
  if (typeof argument !== 'object') return argument;
  switch (argument.kind) {
    case 'form':
      return type === 'form' ? formAsJson(argument) : { form: formAsJson(argument) };
    case 'editorId':
      return { editorID: argument.name };
    case 'number':
      return { value: shortestFloat32(argument.value) };
    case 'global':
      return { form: formAsJson(argument.form) };
    case 'actorValue':
      return { actorValue: argument.id, actorValueType: argument.type };
    case 'graphVariable':
      return { graphVariable: argument.name, graphVariableType: argument.type };
  }
}
