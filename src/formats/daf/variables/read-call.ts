import { countOf } from '../../../core/diagnostics/wording.ts';
import {
  CONDITION_FUNCTIONS,
  type ConditionFunction,
  type FunctionParameter,
} from '../../../core/forms/condition-functions.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import type { JsonArray, JsonNode, JsonNumber, JsonString } from '../../../core/json/nodes.ts';
import type { Binding, Call } from './definition.ts';
import { fitsInt32 } from './operations.ts';
import { refuse, spanOf, type Reader } from './reader.ts';
import { VARIABLE_RULES } from './rules/table.ts';

const FIRST_RESERVED_ID = 736;
const FIRST_COMMUNITY_ID = 1000;
const LAST_COMMUNITY_ID = 9999;
const MOST_ARGUMENTS = 2;

const CHOICES = new Map<string, { readonly values: readonly number[]; readonly meaning: string }>([
  ['Axis', { values: [88, 89, 90], meaning: '88 for X, 89 for Y or 90 for Z' }],
  ['Sex', { values: [0, 1], meaning: '0 for male or 1 for female' }],
  ['CastingSource', { values: [0, 1, 2, 3], meaning: '0 for left, 1 for right, 2 for voice or 3 for instant' }],
]);

type WrittenArgument = JsonNumber | JsonString;

interface Way {
  readonly binding: Binding;
  /** Those that the file has to write. */
  readonly parameters: readonly FunctionParameter[];
}

export function readCall(reader: Reader, node: JsonArray, idNode: JsonNumber): Call | undefined {
  const id = idNode.value;
  const known = CONDITION_FUNCTIONS.get(id);
  const unusable = whyUnusable(idNode, known);
  if (unusable) {
    refuse(reader, 'daf-variables-invalid-function', idNode, unusable, idHint(idNode));
    return undefined;
  }
  const written = node.items.slice(1);
  const way = known ? bind(reader, node, known, written) : bindUnknown(reader, node, idNode, written);
  if (!way) return undefined;
  const args = written as WrittenArgument[];
  args.forEach((arg, at) => noteArgument(reader, arg, way.parameters[at]));
  return { kind: 'call', function: id, args: args.map(({ value }) => value), binding: way.binding, ...spanOf(node) };
}

function whyUnusable({ value: id, integer }: JsonNumber, known: ConditionFunction | undefined): string | undefined {
  if (!integer) return "A function's number is an integer, with no decimal point or exponent.";
  if (known?.support === 'unsupported') return `DAF cannot pass the parameters of ${known.name} (${id}).`;
  if (known?.support === 'perk-entry-point') return `${known.name} (${id}) works only inside a perk entry point.`;
  if (known || (id > FIRST_COMMUNITY_ID && id <= LAST_COMMUNITY_ID)) return undefined;
  if (id >= FIRST_RESERVED_ID && id < FIRST_COMMUNITY_ID) return `Function numbers from 736 to 999 are reserved.`;
  return `${id} is not the number of a condition function.`;
}

function idHint({ value: id, integer }: JsonNumber): string | undefined {
  if (!integer && Number.isInteger(id)) return `Write ${id}.`;
  const readsGraph = CONDITION_FUNCTIONS.get(id)?.name.startsWith('GetGraphVariable');
  return readsGraph ? 'Read the graph variable directly: ["VariableName", 2].' : undefined;
}

function waysToCall({ id, parameters }: ConditionFunction): Way[] {
  if (parameters[0]?.type !== 'ObjectRef') return [{ binding: 'any', parameters }];
  const withTarget: Way = { binding: 'needs-target', parameters: parameters.slice(1) };
  return id >= FIRST_COMMUNITY_ID ? [withTarget] : [withTarget, { binding: 'needs-no-target', parameters }];
}

function bind(reader: Reader, node: JsonArray, known: ConditionFunction, args: readonly JsonNode[]): Way | undefined {
  const ways = waysToCall(known);
  const usage = `Write ${ways.map((way) => spellWay(known, way)).join(', or ')}.`;
  const way = ways.find(({ parameters }) => {
    return args.length <= parameters.length && parameters.slice(args.length).every(({ optional }) => optional);
  });
  if (!way) {
    const problem = `${known.name} cannot be called with ${countOf(args.length, 'argument')}.`;
    refuse(reader, 'daf-variables-invalid-arguments', node, problem, usage);
    return undefined;
  }
  const misfits = args.filter((arg, at) => {
    const parameter = way.parameters[at]!;
    const needed = whatIsNeeded(parameter, arg);
    const problem = `The ${parameter.type} argument of ${known.name} must be ${needed}.`;
    const choices = CHOICES.get(parameter.type);
    if (needed)
      refuse(reader, 'daf-variables-invalid-arguments', arg, problem, choices ? `Write ${choices.meaning}.` : usage);
    return needed !== undefined;
  });
  return misfits.length === 0 ? way : undefined;
}

function spellWay({ id }: ConditionFunction, { binding, parameters }: Way): string {
  const call = `[${[id, ...parameters.map(({ type, takes }) => (takes === 'form' ? `"${type}"` : type))].join(', ')}]`;
  return binding === 'any' ? call : `${call} for an event with ${binding === 'needs-target' ? 'a' : 'no'} Target`;
}

/** Undefined if the argument fits. */
function whatIsNeeded({ type, takes }: FunctionParameter, arg: JsonNode): string | undefined {
  if (takes === 'form') return arg.kind === 'string' ? undefined : 'a form identifier, in quotes';
  if (arg.kind !== 'number') return 'a number, written directly';
  if (!Number.isInteger(arg.value)) return 'a whole number';
  if (type === 'Float') return arg.value >= 0 && arg.value < 2 ** 32 ? undefined : 'from 0 to 4294967295';
  return fitsInt32(arg.value) ? undefined : 'from -2147483648 to 2147483647';
}

function bindUnknown(reader: Reader, node: JsonArray, id: JsonNumber, args: readonly JsonNode[]): Way | undefined {
  const passable = (arg: JsonNode): boolean =>
    arg.kind === 'string' || (arg.kind === 'number' && Number.isFinite(Math.fround(arg.value)));
  if (args.length > MOST_ARGUMENTS || !args.every(passable)) {
    const problem =
      'A function takes at most two arguments, each a form identifier or a number that fits a 32-bit float.';
    refuse(reader, 'daf-variables-invalid-arguments', node, problem);
    return undefined;
  }
  const message = `${id.value} is no known community function. DAF refuses the file unless a mod registers it.`;
  reader.reporter.add(VARIABLE_RULES['daf-variables-unknown-community-function'], id, message);
  return { binding: 'any', parameters: [] };
}

function noteArgument(reader: Reader, arg: WrittenArgument, parameter: FunctionParameter | undefined): void {
  if (arg.kind === 'string') {
    const [form, definition] = [parseIdentifier(arg.value), reader.definitions.length];
    reader.forms.push({ form, span: spanOf(arg), role: 'argument', types: parameter?.recordTypes, definition });
    return;
  }
  const choices = parameter && CHOICES.get(parameter.type);
  if (!choices || choices.values.includes(arg.value)) return;
  const message = `${arg.value} is not one of the choices for ${parameter.type}.`;
  reader.reporter.add(VARIABLE_RULES['daf-variables-doubtful-argument'], arg, message, `Write ${choices.meaning}.`);
}
