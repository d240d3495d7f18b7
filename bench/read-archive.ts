// Indexes one .bsa in a process of its own, so that its peak memory is the reader's. Prints an `ArchiveReading`.
import '../src/formats/index.ts';
import { basename, dirname } from 'node:path';
import { readFiles } from '../src/core/files/folder.ts';
import { Intake } from '../src/core/files/intake.ts';
import { archiveIn } from '../src/formats/behaviors/indexes.ts';

export interface ArchiveReading {
  readonly readMs: number;
  readonly peakBytes: number;
  readonly entries: number;
  readonly graphs: number;
}

const [path, way] = process.argv.slice(2) as [string, string];

const start = performance.now();
const intake = new Intake();
readFiles(dirname(path), [basename(path)], intake, undefined, way === 'streamed');
const { entries } = archiveIn(intake.files[0]!)!;

const reading: ArchiveReading = {
  readMs: performance.now() - start,
  peakBytes: process.resourceUsage().maxRSS * 1024,
  entries: entries.length,
  graphs: entries.filter(([, content]) => content?.graph).length,
};
console.log(JSON.stringify(reading));
