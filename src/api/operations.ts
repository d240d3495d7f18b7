import * as accounts from './accounts.ts';
import * as mods from './mods.ts';
import * as packs from './packs.ts';
import * as uses from './uses.ts';
import * as validate from './validate.ts';
import * as evaluate from '../formats/daf/variables/questions.ts';
import * as simulate from '../formats/daf/simulation/questions.ts';
import * as conflicts from './conflicts.ts';
import * as solve from '../formats/jcontainers/documents/questions.ts';
import * as jcRun from '../formats/jcontainers/calls/questions.ts';
import * as forms from '../formats/plugins/questions.ts';
import * as subgraphs from '../formats/subgraphs/questions.ts';
import type { Operation, Relation } from './operation.ts';

const AREAS: object[] = [
  accounts,
  mods,
  packs,
  uses,
  validate,
  evaluate,
  simulate,
  conflicts,
  solve,
  jcRun,
  forms,
  subgraphs,
];
const exported = [...new Set(AREAS.flatMap((area): unknown[] => Object.values(area)))];

/** Whatever an area exports that was made by `defineOperation`. */
export const OPERATIONS = exported.filter((value): value is Operation => has(value, 'access') && has(value, 'run'));

/** Whatever an area exports that was made by `defineRelation`. */
export const RELATIONS = exported.filter((value): value is Relation => has(value, 'on') && has(value, 'load'));

function has(value: unknown, key: string): boolean {
  return typeof value === 'object' && value !== null && key in value;
}
