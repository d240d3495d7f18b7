import * as accounts from './accounts.ts';
import * as conflicts from './conflicts.ts';
import * as mods from './mods.ts';
import type { Operation, Relation } from './operation.ts';
import * as packs from './packs.ts';
import { QUESTION_OPERATIONS } from './questions.ts';
import * as uses from './uses.ts';
import * as validate from './validate.ts';

const AREAS: object[] = [accounts, mods, packs, uses, validate, conflicts];
const exported = [...new Set(AREAS.flatMap((area): unknown[] => Object.values(area)))];

/** Whatever an area exports that was made by `defineOperation`, and the formats' questions. */
export const OPERATIONS = [
  ...exported.filter((value): value is Operation => has(value, 'access') && has(value, 'run')),
  ...QUESTION_OPERATIONS,
];

/** Whatever an area exports that was made by `defineRelation`. */
export const RELATIONS = exported.filter((value): value is Relation => has(value, 'on') && has(value, 'load'));

function has(value: unknown, key: string): boolean {
  return typeof value === 'object' && value !== null && key in value;
}
