import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  ftruncateSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { placeOf, readMod } from '../src/cli/local-mod.ts';
import { checkUpload } from '../src/core/check/upload.ts';
import { listFolder } from '../src/core/files/folder.ts';
import { sha256Of } from '../src/core/files/mod-file.ts';
import { animationNodes, archiveParts, CHARACTER, clip, graph, packfile } from '../test/support/havok-builder.ts';
import { median, medianRatio, samplesOf, seededRandom, timeMs, type Benchmark, type Row } from './harness.ts';
import type { ArchiveReading } from './read-archive.ts';

const MB = 1e6;
const ANIMATIONS = 2000;
const BONES = 99;
const [GRAPHS, ARCHIVED_FILES, ARCHIVED_FILE_BYTES] = [300, 50_000, 40_000];
const READER = fileURLToPath(new URL('read-archive.ts', import.meta.url));

/** Of 10 to 110 kB, each with a skeleton's tracks and a few annotations. One is for LE. */
function writeAnimations(folder: string): void {
  const random = seededRandom(1);
  for (let count = 0; count < ANIMATIONS; count++) {
    const path = join(folder, CHARACTER, `animations/Set${count % 40}/Move${count}.hkx`);
    const annotations = Array.from({ length: 6 }, (_, at): [number, string] => [at / 4, `SoundPlay.Step${at}`]);
    const bulk = randomBytes(8000 + Math.floor(random() * 100_000));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      packfile(animationNodes(1 + random(), annotations, BONES), count === 7 ? 'skyrim-le' : 'skyrim-se', { bulk }),
    );
  }
}

async function animationRows(folder: string): Promise<Row[]> {
  writeAnimations(folder);
  const check = (withDigest: boolean) => (): Promise<number> =>
    timeMs(async () => {
      const { upload } = await readMod(placeOf(folder), {}, withDigest);
      assert.deepEqual(
        checkUpload(upload).diagnostics.map(({ code }) => code),
        ['behavior-other-game'],
      );
    });
  const hash = (): Promise<number> =>
    timeMs(() => listFolder(folder).map((path) => sha256Of(readFileSync(join(folder, path)))));
  const samples = await samplesOf({ hash, withDigest: check(true), without: check(false) }, 7);
  return (['withDigest', 'without'] as const).map((name) => ({
    name: `Checking 2,000 animations ${name === 'without' ? 'without' : 'with'} a digest, against reading and hashing them`,
    ratio: medianRatio(samples[name], samples.hash),
    target: { atMost: 3 },
    detail: `${median(samples[name]).toFixed(0)} ms against ${median(samples.hash).toFixed(0)} ms`,
  }));
}

/** The graphs are spread among the other files, which are holes that take no disk. */
function writeArchive(path: string): number {
  const events = Array.from({ length: 500 }, (_, at) => `Event${at}`);
  const plays = Object.fromEntries(
    events.slice(0, 100).map((event) => [`Play${event}`, clip(`Animations\\${event}.hkx`)]),
  );
  const content = graph({ events, plays });
  const files: Record<string, Buffer | number> = {};
  for (let count = 0; count < ARCHIVED_FILES; count++) {
    const actor = `meshes/actors/actor${count % GRAPHS}`;
    if (count < GRAPHS) files[`${actor}/behaviors/graph.hkx`] = content;
    files[`${actor}/${count % 5 === 0 ? `animations/move${count}.hkx` : `part${count}.nif`}`] = ARCHIVED_FILE_BYTES;
  }
  const descriptor = openSync(path, 'w');
  let size = 0;
  for (const part of archiveParts(files, { flags: 0x7 }))
    size += typeof part === 'number' ? part : writeSync(descriptor, part, 0, part.length, size);
  ftruncateSync(descriptor, size);
  closeSync(descriptor);
  return size;
}

function archiveRows(folder: string): Row[] {
  const path = join(folder, 'Large.bsa');
  const size = writeArchive(path);
  assert.ok(size >= 2000 * MB);
  return ['streamed', 'skipped through'].map((way) => {
    const output = execFileSync(process.execPath, ['--import', 'tsx', READER, path, way], { encoding: 'utf8' });
    const { readMs, peakBytes, graphs, entries } = JSON.parse(output) as ArchiveReading;
    assert.deepEqual([graphs, entries], [GRAPHS, GRAPHS + ARCHIVED_FILES / 5]);
    return {
      name: `Indexing a 2 GB .bsa, ${way}: peak memory against 300 MB`,
      ratio: peakBytes / (300 * MB),
      target: { atMost: 1 },
      detail: `${Math.round(peakBytes / MB)} MB for the whole process, in ${readMs.toFixed(0)} ms`,
    };
  });
}

const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-bench-'));
  try {
    return [...(await animationRows(join(folder, 'mod'))), ...archiveRows(folder)];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
