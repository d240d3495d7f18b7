import type { Claim, Format } from '../../core/format.ts';
import { checkBehaviors } from './check.ts';
import { BEHAVIOR_CONFLICTS } from './conflicts.ts';
import { archiveIn, archiveIndexer, HavokIndexer } from './indexes.ts';
import { fnisPlaceOf, injectorPlaceOf, isAnimationPath, isHavokPath, patchPlaceOf } from './layout.ts';
import { namesOf } from './names.ts';
import { BEHAVIOR_RULES } from './rules/table.ts';
import { behaviorUses } from './uses.ts';

const isArchive = (path: string): boolean => /\.bsa$/i.test(path);

export const behaviors = {
  name: 'behavior',
  claims(path): Claim | undefined {
    if (isHavokPath(path) || isArchive(path)) return 'index';
    if (!/\.(?:txt|xml|ini|json)$/i.test(path)) return undefined;
    return (patchPlaceOf(path) ?? injectorPlaceOf(path) ?? fnisPlaceOf(path)) ? 'bytes' : undefined;
  },
  pathSuffices: (path) => isHavokPath(path) && isAnimationPath(path),
  indexer: (path) => (isArchive(path) ? archiveIndexer() : new HavokIndexer()),
  isBlank(file) {
    const archive = isArchive(file.path) ? archiveIn(file) : undefined;
    return archive?.entries.length === 0 && archive.damage?.kind !== 'corrupt';
  },
  // The game never reads a patch, and an engine's own are meant to be replaced by their mods' newer ones.
  overwrites: (path) => injectorPlaceOf(path) === 'read' || fnisPlaceOf(path) !== undefined,
  rules: { Behaviours: Object.values(BEHAVIOR_RULES) },
  check: checkBehaviors,
  uses: behaviorUses,
  conflicts: BEHAVIOR_CONFLICTS,
  questions: () => import('./questions.ts'),
  behaviorNames: namesOf,
} satisfies Format;
