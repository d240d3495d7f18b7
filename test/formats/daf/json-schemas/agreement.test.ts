import { Ajv } from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PRESET_JSON_SCHEMA } from '../../../../src/formats/daf/json-schemas/preset.ts';
import { VARIABLES_JSON_SCHEMA } from '../../../../src/formats/daf/json-schemas/variables.ts';
import { PRESET_KEYS } from '../../../../src/formats/daf/presets/keys.ts';
import { OPERAND_COUNTS } from '../../../../src/formats/daf/variables/operations.ts';
import { DAF, setOf } from '../../../support/files.ts';
import { diagnosticsOf, PRESET, VARIABLES } from '../presets/support.ts';

const ajv = new Ajv({ strictTuples: false, keywords: ['enumDescriptions', 'patternErrorMessage'] });
const [fitsPreset, fitsVariables] = [ajv.compile(PRESET_JSON_SCHEMA), ajv.compile(VARIABLES_JSON_SCHEMA)];

const SCALARS = [
  null,
  true,
  false,
  0,
  5,
  29,
  137,
  138,
  -1,
  1.5,
  2 ** 31,
  2 ** 32,
  '',
  '!',
  'Blade',
  'weap',
  '!NPC_',
  'NONE',
  {},
];
const VALUES = [...SCALARS, [], ...SCALARS.map((scalar) => [scalar]), [5, 'WEAP'], ['WEAP', 5], [5, 5], [[5]]];

describe('the preset schema', () => {
  const variableFiles = Object.fromEntries(
    ['!', 'Blade', 'weap', '!NPC_', 'NONE'].map((name) => [`${DAF}/varData/M/${name}.json`, {}]),
  );
  const agrees = (preset: object) => {
    const faults = diagnosticsOf(setOf({ [PRESET]: preset, ...variableFiles })).filter(
      ({ severity, code }) =>
        (severity === 'error' && code !== 'daf-preset-list-too-long') || code === 'daf-preset-unknown-key',
    );
    expect(fitsPreset(preset), JSON.stringify(preset)).toBe(faults.length === 0);
  };
  const plain = { events: [1], animations: ['A', 'B'] };

  it.each([...PRESET_KEYS, 'other'])('agrees with the rules on %s', (key) => {
    for (const value of VALUES) agrees({ ...plain, [key]: value });
  });

  it('agrees on required keys and file names', () => {
    for (const preset of [{}, { events: [1] }, { animations: ['A'] }, []]) agrees(preset);
    for (const name of ['Blade.json', 'Blade.JSON', 'M/Blade', 'M\\Blade', 'C:Blade', '.', '..'])
      agrees({ ...plain, variables: [name] });
  });

  it('explains every key', () => {
    const properties = PRESET_JSON_SCHEMA.properties as Record<string, { description: string }>;
    for (const key of PRESET_KEYS) expect(properties[key].description).toMatch(/\w.*\.$/);
  });
});

describe('the variable file schema', () => {
  const agrees = (definition: unknown) => {
    const file = { early: 1, x: definition };
    const refused = diagnosticsOf(setOf({ [VARIABLES]: file })).some(({ severity }) => severity === 'error');
    expect(fitsVariables(file), JSON.stringify(definition)).toBe(!refused);
  };
  const shapes = [
    null,
    true,
    false,
    0,
    2,
    3,
    1.5,
    3.4028235e38,
    1e39,
    '',
    'early',
    {},
    [],
    ['early'],
    ['g', 2],
    ['g', 3],
    ['', 2],
    ['g', 2, 2],
    [24],
    [2],
    [500],
    [800],
    [6, 88],
    [6, true],
    [1234, 1.5],
    [10_000],
  ];

  it.each(['value', 'type', 'target', 'conditions', 'else', 'post', 'other'])(
    'agrees with the rules on %s',
    (field) => {
      for (const shape of shapes) agrees({ value: 1, [field]: shape });
    },
  );

  it('agrees on bare definitions', () => shapes.forEach(agrees));

  it('agrees on operations', () => {
    const operation = fc.constantFrom(...Object.keys(OPERAND_COUNTS), 'other');
    const operand = fc.constantFrom(
      true,
      false,
      1,
      1e39,
      'early',
      [0, 1],
      ['early', 1],
      [1],
      [0, 1, 2],
      [true, 1],
      null,
    );
    fc.assert(
      fc.property(operation, operand, (name, value) => agrees({ value: 1, post: { [name]: value } })),
      { numRuns: 400 },
    );
  });
});
