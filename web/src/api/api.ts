import type * as accounts from '../../../src/api/accounts.ts';
import type * as conflicts from '../../../src/api/conflicts.ts';
import type * as mods from '../../../src/api/mods.ts';
import type * as packs from '../../../src/api/packs.ts';
import type { Asked } from '../../../src/api/questions.ts';
import type * as uses from '../../../src/api/uses.ts';
import type { validate } from '../../../src/api/validate.ts';
import { endpoint } from './endpoint.ts';

/** The routes that take and give JSON, under their operations' names. */
export const api = {
  me: endpoint<typeof accounts.me>('GET /me'),
  accounts: endpoint<typeof accounts.accounts>('GET /accounts'),
  createAccount: endpoint<typeof accounts.createAccount>('POST /accounts'),
  tokens: endpoint<typeof accounts.tokens>('GET /accounts/:account/tokens'),
  createToken: endpoint<typeof accounts.createToken>('POST /accounts/:account/tokens'),
  revokeToken: endpoint<typeof accounts.revokeToken>('DELETE /accounts/:account/tokens/:id'),

  mods: endpoint<typeof mods.mods>('GET /mods'),
  mod: endpoint<typeof mods.mod>('GET /mods/:mod'),
  updateMod: endpoint<typeof mods.updateMod>('PATCH /mods/:mod'),
  addModMaintainer: endpoint<typeof mods.addModMaintainer>('PUT /mods/:mod/maintainers/:account'),
  removeModMaintainer: endpoint<typeof mods.removeModMaintainer>('DELETE /mods/:mod/maintainers/:account'),
  versions: endpoint<typeof mods.versions>('GET /mods/:mod/versions'),
  version: endpoint<typeof mods.version>('GET /mods/:mod/versions/:version'),
  publish: endpoint<typeof mods.publish>('PUT /mods/:mod/versions/:version'),
  versionFiles: endpoint<typeof mods.versionFiles>('GET /mods/:mod/versions/:version/files'),
  versionDiagnostics: endpoint<typeof mods.versionDiagnostics>('GET /mods/:mod/versions/:version/diagnostics'),
  yank: endpoint<typeof mods.yank>('PUT /mods/:mod/versions/:version/yank'),
  restore: endpoint<typeof mods.restore>('DELETE /mods/:mod/versions/:version/yank'),
  diff: endpoint<typeof mods.diff>('GET /mods/:mod/diff'),
  validate: endpoint<typeof validate>('POST /validate'),
  sourceFile: endpoint<Asked<'sourceFile'>>('POST /source/file'),
  uses: endpoint<typeof uses.uses>('GET /uses'),

  packs: endpoint<typeof packs.packs>('GET /packs'),
  pack: endpoint<typeof packs.pack>('GET /packs/:pack'),
  savePack: endpoint<typeof packs.savePack>('PUT /packs/:pack'),
  updatePack: endpoint<typeof packs.updatePack>('PATCH /packs/:pack'),
  addPackMaintainer: endpoint<typeof packs.addPackMaintainer>('PUT /packs/:pack/maintainers/:account'),
  removePackMaintainer: endpoint<typeof packs.removePackMaintainer>('DELETE /packs/:pack/maintainers/:account'),
  revisions: endpoint<typeof packs.revisions>('GET /packs/:pack/revisions'),
  revision: endpoint<typeof packs.revision>('GET /packs/:pack/revisions/:revision'),

  conflicts: endpoint<typeof conflicts.conflicts>('GET /packs/:pack/conflicts'),
  conflictSummary: endpoint<typeof conflicts.conflictSummary>('GET /packs/:pack/conflicts/summary'),
  conflictChanges: endpoint<typeof conflicts.conflictChanges>('GET /packs/:pack/conflicts/changes'),
  conflictDryRun: endpoint<typeof conflicts.conflictDryRun>('POST /packs/:pack/conflicts/dry-run', ['revision']),
  conflict: endpoint<typeof conflicts.conflict>('GET /packs/:pack/conflicts/:id'),
  conflictFix: endpoint<typeof conflicts.conflictFix>('GET /packs/:pack/conflicts/:id/fix'),
  addConflictFix: endpoint<typeof conflicts.addConflictFix>('POST /packs/:pack/conflicts/:id/fix', ['revision']),
  reviewConflict: endpoint<typeof conflicts.reviewConflict>('PUT /packs/:pack/conflicts/:id/review', ['revision']),
  removeConflictReview: endpoint<typeof conflicts.removeConflictReview>('DELETE /packs/:pack/conflicts/:id/review'),

  variableFiles: endpoint<Asked<'variableFiles'>>('POST /evaluate/files'),
  variableFacts: endpoint<Asked<'variableFacts'>>('POST /evaluate/facts'),
  evaluateVariables: endpoint<Asked<'evaluateVariables'>>('POST /evaluate'),
  evaluateBatch: endpoint<Asked<'evaluateBatch'>>('POST /evaluate/batch'),
  presets: endpoint<Asked<'presets'>>('POST /simulate/presets'),
  eventsInUse: endpoint<Asked<'eventsInUse'>>('POST /simulate/events-in-use'),
  simulate: endpoint<Asked<'simulate'>>('POST /simulate'),

  documents: endpoint<Asked<'documents'>>('POST /solve/documents'),
  documentChildren: endpoint<Asked<'documentChildren'>>('POST /solve/children'),
  solve: endpoint<Asked<'solve'>>('POST /solve'),
  jcRun: endpoint<Asked<'jcRun'>>('POST /jc/run'),
  scripts: endpoint<Asked<'scripts'>>('POST /jc/scripts'),
  jcFunctions: endpoint<Asked<'jcFunctions'>>('GET /jc/functions'),

  replacedAnimations: endpoint<Asked<'replacedAnimations'>>('POST /oar/animations'),
  animationFacts: endpoint<Asked<'animationFacts'>>('POST /oar/facts'),
  resolveAnimation: endpoint<Asked<'resolveAnimation'>>('POST /oar/resolve'),

  behaviorNames: endpoint<Asked<'behaviorNames'>>('POST /behaviors/names'),
  searchBehaviorNames: endpoint<Asked<'searchBehaviorNames'>>('POST /behaviors/search'),

  searchForms: endpoint<Asked<'searchForms'>>('POST /forms/search'),
  form: endpoint<Asked<'form'>>('POST /forms/lookup'),
  distributorLines: endpoint<Asked<'distributorLines'>>('POST /distributors/lines'),
  lineMatches: endpoint<Asked<'lineMatches'>>('POST /distributors/matches'),
  keywordOrigin: endpoint<Asked<'keywordOrigin'>>('POST /distributors/why'),

  races: endpoint<Asked<'races'>>('POST /subgraphs/races'),
  subgraphEntries: endpoint<Asked<'subgraphEntries'>>('POST /subgraphs/entries'),
  resolveSubgraph: endpoint<Asked<'resolveSubgraph'>>('POST /subgraphs/resolve'),
};
