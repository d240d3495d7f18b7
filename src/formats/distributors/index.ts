import type { Format } from '../../core/format.ts';
import { checkDistributor } from './check.ts';
import { keywordDistributionOf } from './distribution.ts';
import { looksLikeFileOf } from './files.ts';
import { MISSING_KEYWORD } from './missing-keywords.ts';
import { COMMON_RULES, KID_RULES, SPID_RULES, type Distributor } from './rules.ts';
import { distributorUses } from './uses.ts';

/** The bytes that a file's terms and their index hold for each of its own, roughly. */
const GROWTH_WHEN_DISTRIBUTED = 40;

function manifestOf(distributor: Distributor): Omit<Format, 'rules' | 'questions'> {
  return {
    name: distributor,
    claims: (path) => (looksLikeFileOf(distributor, path) ? 'bytes' : undefined),
    overwrites: (path) => !path.includes('/') && looksLikeFileOf(distributor, path),
    weigh: ({ path, size }) => (looksLikeFileOf(distributor, path) ? 600 + size * GROWTH_WHEN_DISTRIBUTED : undefined),
    check: (set) => checkDistributor(set, distributor),
    uses: (set) => distributorUses(set, distributor),
  };
}

/** It also answers for what the two distributors do together. */
export const kid = {
  ...manifestOf('kid'),
  rules: { KID: [...Object.values(COMMON_RULES.kid), ...Object.values(KID_RULES)] },
  conflicts: [MISSING_KEYWORD],
  distribution: keywordDistributionOf,
  questions: () => import('./questions.ts'),
} satisfies Format;

export const spid = {
  ...manifestOf('spid'),
  rules: { SPID: [...Object.values(COMMON_RULES.spid), ...Object.values(SPID_RULES)] },
} satisfies Format;
