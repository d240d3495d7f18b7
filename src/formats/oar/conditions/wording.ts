import { startOf } from '../../../core/diagnostics/wording.ts';
import { spellForm } from '../../../core/forms/identifier.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { Argument, Component } from './arguments.ts';
import type { Condition } from './condition.ts';

const MAX_LENGTH = 300;
const ACTOR_VALUE_NAMES: Record<number, string> = { 24: 'Health', 25: 'Magicka', 26: 'Stamina' };

export function nameOfActorValue(id: number): string {
  return ACTOR_VALUE_NAMES[id] ?? `actor value ${id}`;
}

/** Gives a form's EditorID, where one is known. */
type FormNamer = (form: string) => string | undefined;

/** One condition without its children: `NOT IsEquippedType 1 (sword), left hand`. */
export function wordsOf(condition: Condition, nameForm?: FormNamer): string {
  const words = `${condition.negated ? 'NOT ' : ''}${bareWordsOf(condition, nameForm)}`;
  return words.length > MAX_LENGTH ? `${startOf(words, MAX_LENGTH)}…` : words;
}

/** Whole, and without its negation. */
export function bareWordsOf({ name, type, args, requirement }: Condition, nameForm?: FormNamer): string {
  if (!type) return `${name || '(no condition)'}${requirement?.settings ? ` ${requirement.settings}` : ''}`;
  const say = (component: Component): string => wordsOfArgument(args[component.key], component, nameForm);
  const values = type.components.filter((part) => !['bool', 'state', 'multi'].includes(part.type)).map(say);
  if (type.name === 'Random') values.splice(0, 2, `from ${values[0]} to ${values[1]}`);
  const switches = type.components.flatMap(({ key, type: kind, fallback }) => {
    if (key === 'Left hand') return args[key] ? 'left hand' : 'right hand';
    if ((kind !== 'bool' && kind !== 'state') || args[key] === fallback) return [];
    return kind === 'state' ? `scope ${args[key] as string}` : `${args[key] ? '' : 'not '}${key.toLowerCase()}`;
  });
  return [[type.name, ...values].join(' '), ...switches].join(', ');
}

function wordsOfArgument(argument: Argument, component: Component, nameForm?: FormNamer): string {
  if (argument === undefined) return '(nothing)';
  if (typeof argument !== 'object') return component.type === 'text' ? JSON.stringify(argument) : String(argument);
  switch (argument.kind) {
    case 'form': {
      const form = spellForm(argument.plugin, argument.id);
      const name = nameForm?.(form);
      return name ? `${name} (${form})` : form;
    }
    case 'editorId':
      return argument.name;
    case 'number': {
      const name = component.names?.[argument.value];
      return `${shortestFloat32(argument.value)}${name ? ` (${name})` : ''}`;
    }
    case 'global':
      return `Global ${wordsOfArgument(argument.form, component, nameForm)}`;
    case 'actorValue':
      return `${nameOfActorValue(argument.id)}${argument.type === 'Value' ? '' : ` ${argument.type.toLowerCase()}`}`;
    case 'graphVariable':
      return `${argument.type} variable ${argument.name}`;
  }
}
