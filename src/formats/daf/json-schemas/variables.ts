import { CONDITION_FUNCTIONS } from '../../../core/forms/condition-functions.ts';
import { GRAPH_TYPE_NAMES } from '../snapshot/graph.ts';
import { OPERAND_COUNTS, type OperationName } from '../variables/operations.ts';
import { choiceOf, DRAFT_7, type JsonSchema } from './json-schema.ts';

const OPERATIONS: Record<OperationName, string> = {
  add: 'Adds this.',
  subtract: 'Subtracts this.',
  multiply: 'Multiplies by this.',
  divide: 'Divides by this. Dividing by 0 gives 0.',
  pow: 'Raises to this power.',
  clamp: 'Keeps the value between these two. Fails if the first is the greater.',
  abs: 'Drops the sign.',
  floor: 'Rounds down.',
  ceil: 'Rounds up.',
  round: 'Rounds to this many decimal places, halves away from zero. -1 rounds to tens.',
  min: 'Takes the lower of the value and this, so this is an upper bound.',
  max: 'Takes the higher of the value and this, so this is a lower bound.',
  log: 'The natural logarithm. Fails unless the value is above 0.',
  exp: 'Raises e to the value.',
  sin: 'The sine of an angle in radians.',
  cos: 'The cosine of an angle in radians.',
  tan: 'The tangent of an angle in radians.',
  asin: 'The arcsine, in radians. Fails outside -1 to 1.',
  acos: 'The arccosine, in radians. Fails outside -1 to 1.',
  atan: 'The arctangent, in radians.',
  atan2: 'The angle, in radians, of the point whose Y is the value and whose X is this.',
  lt: '1 if the value is less than this, and not nearly equal. Otherwise 0.',
  le: '1 if the value is less than this, or nearly equal. Otherwise 0.',
  gt: '1 if the value is greater than this, and not nearly equal. Otherwise 0.',
  ge: '1 if the value is greater than this, or nearly equal. Otherwise 0.',
  eq: '1 if the value is nearly equal to this. Otherwise 0.',
  ne: '0 if the value is nearly equal to this. Otherwise 1.',
};

/** Halfway from the largest 32-bit float to the next power of two, where rounding overflows. */
const FLOAT_OVERFLOW = 2 ** 128 - 2 ** 103;

const ref = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });
const name = (description: string): JsonSchema => ({ type: 'string', minLength: 1, description });

const OPERANDS: readonly JsonSchema[] = [
  { const: true },
  { allOf: [ref('operand')] },
  { type: 'array', items: ref('operand'), minItems: 2, maxItems: 2 },
];

const functionChoices = [...CONDITION_FUNCTIONS.values()]
  .filter(({ support }) => support === 'ok')
  .map(({ id, name, parameters }) => [id, `${name}(${parameters.map(({ type }) => type).join(', ')})`] as const);

export const VARIABLES_JSON_SCHEMA: JsonSchema = {
  $schema: DRAFT_7,
  title: 'DAF variable file',
  description:
    'Values that are calculated just before an animation plays. A definition may name only those above it. ' +
    'It lives in SKSE/Plugins/DAF/varData/<Folder>.',
  type: 'object',
  propertyNames: { minLength: 1 },
  additionalProperties: { anyOf: [{ type: 'boolean' }, ref('float'), ref('definition')] },
  definitions: {
    float: { type: 'number', exclusiveMinimum: -FLOAT_OVERFLOW, exclusiveMaximum: FLOAT_OVERFLOW },
    graphType: choiceOf(GRAPH_TYPE_NAMES.map((typeName, type) => [type, typeName.replace(/^an? /, '')])),
    operand: { anyOf: [ref('float'), name('The name of an earlier definition.')] },
    source: {
      anyOf: [
        { type: 'boolean' },
        ref('float'),
        name('An earlier definition, or else a Global: its EditorID, or a FormID such as 0x800~MyMod.esp.'),
        {
          description: 'Reads a graph variable: [name, type]. All reads come before the writes of this file.',
          type: 'array',
          items: [name("The graph variable's name."), ref('graphType')],
          minItems: 2,
          maxItems: 2,
        },
        {
          description: 'Calls a condition function: [number, arguments…]. The Target fills a first ObjectRef.',
          type: 'array',
          items: [
            {
              anyOf: [
                choiceOf(functionChoices),
                { type: 'integer', minimum: 1000, maximum: 9999, description: 'A community function.' },
              ],
            },
          ],
          additionalItems: { anyOf: [{ type: 'number' }, name('A form identifier.')] },
          minItems: 1,
        },
      ],
    },
    definition: {
      type: 'object',
      required: ['value'],
      additionalProperties: false,
      properties: {
        value: {
          description: 'A number, a boolean, an earlier definition, a Global, a graph read or a function call.',
          allOf: [ref('source')],
        },
        type: {
          description: 'Writes the result to the graph variable of this name. Without it, this is a helper.',
          allOf: [ref('graphType')],
        },
        target: {
          description: "Swaps the actor and the event's Target for this definition. It fails if there is no Target.",
          type: 'boolean',
        },
        conditions: {
          description: '"value" is used if any of these passes, and "else" if none does.',
          type: 'array',
          items: name('An earlier definition, which passes unless it is nearly 0, or a perk.'),
        },
        else: {
          description: 'Used, without "post", when no condition passes. The default is 0.',
          allOf: [ref('source')],
        },
        post: {
          description: 'Operations on "value", in the order written.',
          type: 'object',
          additionalProperties: false,
          properties: Object.fromEntries(
            Object.entries(OPERAND_COUNTS).map(([operation, count]) => [
              operation,
              { description: OPERATIONS[operation as OperationName], ...OPERANDS[count] },
            ]),
          ),
        },
      },
    },
  },
};
