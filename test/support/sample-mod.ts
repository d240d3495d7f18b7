import { under } from './archives.ts';
import { DAF } from './files.ts';
import { moduleConfig, option, step } from './fomod.ts';

export const PRESET = `${DAF}/animData/Sip/drink.json`;
export const VARIABLES = `${DAF}/varData/Sip/drink.json`;

/** A correct mod. */
export const SAMPLE_MOD = {
  [PRESET]: { priority: 10, events: [5], animations: ['Drink'], variables: ['drink'], durations: ['durationMs'] },
  [VARIABLES]: { durationMs: 3200, II_Speed: { type: 2, value: 1.5 } },
  'Meshes/Sip/cup.nif': Buffer.from([0, 1, 2, 3]),
};

/** Its preset has a trailing comma, on line 2. */
export const BROKEN_MOD = { ...SAMPLE_MOD, [PRESET]: '{\n\t"events": [5], "animations": ["Drink"],\n}' };

/** An installer whose default is correct, and whose other option is not. */
export const SAMPLE_INSTALLER = {
  'fomod/ModuleConfig.xml': moduleConfig([step('Speed', 'SelectExactlyOne', [option('Fast'), option('Slow')])]),
  ...under('Core', { [VARIABLES]: SAMPLE_MOD[VARIABLES] }),
  ...under('Fast', { [PRESET]: SAMPLE_MOD[PRESET] }),
  ...under('Slow', { [PRESET]: BROKEN_MOD[PRESET] }),
};
