// Run by conflicts.bench.ts in a process of its own. Prints that process's peak memory, in bytes.
import '../src/formats/index.ts';
import { listConflicts } from '../src/analysis/list.ts';
import { summarizeConflicts } from '../src/analysis/summary.ts';
import { generatePack, setOfPack } from './generated-pack.ts';

const set = setOfPack(generatePack({ mods: 500 }));
listConflicts(set);
listConflicts(set, { kind: 'preset-override' });
summarizeConflicts(set);
process.stdout.write(String(process.resourceUsage().maxRSS * 1024));
