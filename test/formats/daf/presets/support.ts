import type { ConfigSet } from '../../../../src/core/config-set.ts';
import { sortDiagnostics } from '../../../../src/core/diagnostics/reporter.ts';
import type { CheckOptions } from '../../../../src/core/format.ts';
import { daf } from '../../../../src/formats/daf/index.ts';
import { DAF, setOf, type Contents } from '../../../support/files.ts';
import { buildPlugin } from '../../../support/plugin-builder.ts';

export const PRESET = `${DAF}/animData/M/p.json`;
export const VARIABLES = `${DAF}/varData/M/f.json`;
export const GROUP = `${DAF}/formGroups/Swords.txt`;

export const ARMS = {
  'Arms.esp': buildPlugin([
    { type: 'KYWD', id: 0x800, editorId: 'Sharp' },
    { type: 'KYWD', id: 0x801, editorId: 'Blunt' },
    { type: 'WEAP', id: 0x802, editorId: 'Blade', keywords: [0x800] },
    { type: 'REFR', id: 0x803, editorId: 'BladeRef', base: 0x802 },
    { type: 'PERK', id: 0x804, editorId: 'Tall', conditions: [{ function: 24, operator: '>', value: 1 }] },
    { type: 'NPC_', id: 0x805, editorId: 'Smith' },
    { type: 'PERK', id: 0x806, editorId: 'Lucky', conditions: [{ function: 77, operator: '<', value: 50 }] },
  ]),
};

/** A preset whose further keys start on line 2, at column 1. */
export const presetWith = (keys: string, events = '[1]') => `{"events": ${events}, "animations": ["Take"],\n${keys}}`;

export const diagnosticsOf = (set: ConfigSet, options: CheckOptions = {}) =>
  sortDiagnostics(daf.check(set, options).diagnostics);

/** Each finding as `file:line:column severity code: message -> hint`. */
export function reportOf(contents: Contents, options: CheckOptions = {}, loadOrder?: string[]) {
  return diagnosticsOf(setOf(contents, loadOrder), options).map(
    ({ path, line, column, severity, code, message, hint }) =>
      `${path.split('/').at(-1)}:${line}:${column} ${severity} ${code}: ${message} -> ${hint}`,
  );
}
