import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { Argument, Numeric, WrittenForm } from '../conditions/arguments.ts';
import type { Condition } from '../conditions/condition.ts';
import type { NamedCondition } from '../conditions/names.ts';
import { RULES } from '../rules.ts';
import { readFormId, trimSpaces } from './components.ts';

const DECIMAL = /^-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i;
const FORM_HINT = 'Write a form as "Skyrim.esm" | 0x000007.';

const DRAW_FROM_0_TO_1: Record<string, Argument> = {
  Comparison: '<=',
  'Maximum random value': { kind: 'number', value: 1 },
};

/** @param written What stands between the brackets, at `span`. */
export function readDarArguments(
  { name, type, defaults, parameters }: NamedCondition,
  written: string,
  span: Span,
  reporter: Reporter,
): Pick<Condition, 'args' | 'faulty'> {
  const args = { ...defaults, ...(type.name === 'Random' && DRAW_FROM_0_TO_1) };
  let faulty = false;
  const malformed = (message: string, hint: string): undefined => {
    faulty = true;
    reporter.add(RULES['oar-component-malformed'], span, message, hint);
  };
  if (parameters.length === 0) {
    if (type.components.length === 0 && written.trim() === '') return { args, faulty };
    const outcome = name === 'CurrentGameTimeLessThan' ? 'so no hour is less' : 'and uses its defaults';
    const message =
      type.components.length > 0
        ? `OAR reads no argument for ${name} from this file, ${outcome}.`
        : `${name} takes no argument.`;
    reporter.add(
      RULES['oar-dar-argument-ignored'],
      span,
      message,
      type.components.length > 0 ? undefined : 'Remove it.',
    );
    return { args, faulty: type.components.length > 0 };
  }
  const comma = written.indexOf(',');
  if (parameters.length === 2 && comma < 0) {
    malformed(`${name} takes two arguments, so OAR reads none of this.`, 'Put a comma between them.');
    return { args, faulty };
  }

  const form = (text: string): WrittenForm | undefined => {
    const bar = text.indexOf('|');
    const id = bar < 0 ? undefined : readFormId(text.slice(bar + 1), span, reporter);
    if (id !== undefined)
      return { kind: 'form', plugin: trimSpaces(text.slice(0, bar)).replace(/^"+|(?<!")"+$/g, ''), id, span };
    const cut = text.split('"').length === 2;
    return malformed(
      `${quote(text)} is not a plugin and a FormID, so it does not resolve.`,
      cut
        ? "OAR ends an argument at a bracket or comma, even in a plugin's name. Write the condition in JSON."
        : FORM_HINT,
    );
  };
  const number = (text: string, fallback: Numeric): Numeric => {
    const literal = (fallback.kind === 'actorValue' ? /^-?\d+/ : DECIMAL).exec(text)?.[0];
    if (literal === undefined && fallback.kind !== 'actorValue') return { kind: 'global', form: form(text) };
    if (literal === undefined)
      return (
        malformed(`${quote(text)} is not the number of an actor value.`, 'Write its number: Health is 24.') ?? fallback
      );
    if (!/^(?:f|\.0*)?\s*(?:AND|OR)?$/.test(text.slice(literal.length))) {
      malformed(
        `OAR reads ${quote(text)} as ${literal}.`,
        "Write a decimal number with a point, or a Global with its plugin's name in quotes.",
      );
    }
    if (fallback.kind === 'actorValue')
      return { ...fallback, id: Number(literal) === (Number(literal) | 0) ? Number(literal) : -1 };
    const value = Math.fround(Number(literal));
    return Number.isFinite(value)
      ? { kind: 'number', value }
      : (malformed('This number is too large, so OAR reads 0.', 'Use a smaller one.') ?? fallback);
  };

  const texts =
    parameters.length === 2 ? [written.slice(0, comma), written.slice(comma + 1)].map(trimSpaces) : [written];
  for (const [position, key] of parameters.entries()) {
    const isNumber = type.components.find((component) => component.key === key)!.type === 'numeric';
    args[key] = isNumber ? number(texts[position]!, defaults[key] as Numeric) : form(texts[position]!);
  }
  return { args, faulty };
}
