import type { ConfigSet } from '../../../src/core/config-set.ts';
import { resolveSubgraph } from '../../../src/formats/subgraphs/answers.ts';
import type { SubgraphRequest } from '../../../src/formats/subgraphs/schemas.ts';
import { buildFallout4Plugin, type EntrySpec, type RecordSpec } from '../../support/plugin-builder.ts';

export const [FEMALE, HURT, RIFLE, SCOPE] = ['0x800~Base.esm', '0x801~Base.esm', '0x802~Base.esm', '0x803~Base.esm'];
export const HUMAN = '0x810~Base.esm';

/** Base.esm: four keywords, and the race Human with these entries. */
export function base(entries: EntrySpec[], human: Partial<RecordSpec> = {}, ...others: RecordSpec[]) {
  return buildFallout4Plugin([
    ...['Female', 'Hurt', 'Rifle', 'Scope'].map((editorId, at) => ({ type: 'KYWD', id: 0x800 + at, editorId })),
    { type: 'RACE', id: 0x810, editorId: 'Human', playable: true, entries, ...human },
    ...others,
  ]);
}

export function races(...specs: Partial<RecordSpec>[]) {
  return buildFallout4Plugin(specs.map((spec, at) => ({ type: 'RACE', id: 0x800 + at, ...spec })));
}

export const additive = (...entries: EntrySpec[]) => races({ editorId: 'Added', addsTo: HUMAN, entries });

export function resolve(set: ConfigSet, request: Partial<SubgraphRequest> = {}) {
  const usual = { race: HUMAN, role: 'weapon', perspective: 'third' } as const;
  return resolveSubgraph(set, { ...usual, actorKeywords: [], targetKeywords: [], ...request });
}
