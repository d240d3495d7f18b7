// Run by oar-conflicts.bench.ts in a process of its own. Prints what it found, and its peak memory in bytes.
import '../src/formats/index.ts';
import assert from 'node:assert/strict';
import { listConflicts } from '../src/analysis/list.ts';
import { resolveAnimation } from '../src/formats/oar/resolve/resolve.ts';
import type { ResolveRequest } from '../src/formats/oar/resolve/schemas.ts';
import { generateOarPack } from './oar-pack.ts';

const set = generateOarPack({ mods: 300 });
const { items } = listConflicts(set, { kind: 'oar-override', limit: 200 });
for (let cursor: string | null | undefined; cursor !== null;) {
  const page = listConflicts(set, { limit: 1000, cursor });
  items.push(...page.items);
  cursor = page.nextCursor;
}
for (const { kind, witness, parties } of items.filter(({ witness }) => witness)) {
  const { candidates } = resolveAnimation(set, witness as ResolveRequest);
  const outcomes = parties.map(({ path }) => candidates.find(({ submod }) => path.startsWith(`${submod}/`))!.outcome);
  assert.match(outcomes.join(), kind === 'oar-tie' ? /^tied,tied$/ : /^(won|tied),outranked$/);
}
const undecided = items.filter(({ certainty }) => certainty === 'undecided').length;
process.stdout.write(
  JSON.stringify({ peak: process.resourceUsage().maxRSS * 1024, findings: items.length, undecided }),
);
