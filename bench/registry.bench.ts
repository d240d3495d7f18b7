// Search, publish and evaluate on a Postgres server with 100,000 versions, beside one with 10,000.
import assert from 'node:assert/strict';
import pg from 'pg';
import { RULES_VERSION } from '../src/core/config-set.ts';
import { indexTermsOf } from '../src/registry/projects/search-terms.ts';
import { startPostgres } from '../test/support/postgres.ts';
import { median, medians, seededRandom, timeMs, type Benchmark, type Row } from './harness.ts';
import { startProcess, type RunningServer } from './process.ts';

const SIZES = { small: 10_000, large: 100_000 };
const VERSIONS_PER_MOD = 4;
const REQUESTS_PER_ROUND = 40;
const PAGE_SIZE = 20;
const COMMON_WORDS = [
  'animation',
  'pickup',
  'combat',
  'immersive',
  'patch',
  'weapon',
  'armor',
  'potion',
  'door',
  'idle',
];
const VARIABLES = 'SKSE/Plugins/DAF/varData/M/take.json';
const PRESET = 'SKSE/Plugins/DAF/animData/M/pickup.json';

interface Subject {
  readonly server: RunningServer;
  readonly versions: number;
  readonly random: () => number;
  published: number;
  evaluated: number;
}

interface Found {
  readonly items: { readonly slug: string; readonly description: string }[];
}

const wordOf = (mod: number): string => `x${(Math.imul(mod + 1, 2654435761) >>> 0).toString(36).padStart(7, '0')}`;
const slugOf = (mod: number): string => `${wordOf(mod)}-mod`;
const pick = <Item>(items: readonly Item[], random: () => number): Item => items[Math.floor(random() * items.length)]!;

function filesOf(durationMs: number): { path: string; content: string }[] {
  const preset = {
    events: [5],
    animations: ['Take'],
    keywords: ['WeapTypeSword'],
    variables: ['take'],
    durations: ['durationMs'],
  };
  return [
    { path: VARIABLES, content: `{"durationMs": ${durationMs}}` },
    { path: PRESET, content: JSON.stringify(preset) },
  ];
}

/** One real publish, then copies of its rows. Version n has a variable file of its own, whose duration is n. */
async function fill(url: string, server: RunningServer, versions: number): Promise<void> {
  const assets = Array.from({ length: 6 }, (_, n) => ({
    path: `meshes/${n}.hkx`,
    sha256: `${n}`.repeat(64),
    size: 9000,
  }));
  await server.send('PUT /mods/template/versions/1', { files: [...filesOf(1), ...assets] });
  const random = seededRandom(1);
  const mods = Array.from({ length: versions / VERSIONS_PER_MOD }, (_, mod) => {
    const description = [1, 2, 3].map(() => pick(COMMON_WORDS, random)).join(' ');
    return { mod, slug: slugOf(mod), description, terms: indexTermsOf(slugOf(mod), description) };
  });
  const client = new pg.Client(url);
  await client.connect();
  await client.query(
    `INSERT INTO "Project" (id, kind, slug, description, "searchTerms", "ownerId", "latestVersion")
     SELECT mod + 2, 'mod', slug, description, terms, 1, '${VERSIONS_PER_MOD - 1}'
     FROM json_to_recordset($1) AS given(mod int, slug text, description text, terms text[])`,
    [JSON.stringify(mods)],
  );
  await client.query(`
    CREATE TEMP TABLE own AS SELECT n, bytes, encode(sha256(bytes), 'hex') AS hash
      FROM generate_series(0, ${versions - 1}) n, convert_to('{"durationMs":' || n || '}', 'UTF8') bytes;
    INSERT INTO "Maintainer" SELECT id, 1 FROM "Project" WHERE id > 1;
    INSERT INTO "Blob" SELECT hash, bytes FROM own;
    INSERT INTO "Version" (id, "modId", version, digest, "fileCount", size, "storedSize", "publisherId", "rulesVersion")
      SELECT n + 2, n / ${VERSIONS_PER_MOD} + 2, n % ${VERSIONS_PER_MOD}, 'v1:' || hash, "fileCount", size, "storedSize", 1,
        ${RULES_VERSION} FROM own, "Version";
    INSERT INTO "File" ("versionId", position, path, "pathHash", sha256, size, kind, "blobSha256")
      SELECT n + 2, position, path, "pathHash", CASE path WHEN '${VARIABLES}' THEN hash ELSE sha256 END, size, kind,
        CASE path WHEN '${VARIABLES}' THEN hash ELSE "blobSha256" END FROM own, "File";
    INSERT INTO "Report" SELECT n + 2, diagnostics FROM own, "Report";
    INSERT INTO "Use" SELECT n + 2, position, subject, detail FROM own, "Use";
    SELECT setval('"Project_id_seq"', ${mods.length + 1}), setval('"Version_id_seq"', ${versions + 1});`);
  await client.query('VACUUM (ANALYZE)');
  await client.query('CHECKPOINT');
  await client.end();
}

async function search({ server }: Subject, words: string): Promise<Found['items']> {
  const response = await fetch(`${server.url}/mods?limit=${PAGE_SIZE}&q=${words}`);
  return ((await response.json()) as Found).items;
}

async function evaluate({ server }: Subject, n: number): Promise<void> {
  const source = { mod: slugOf(Math.floor(n / VERSIONS_PER_MOD)), version: `${n % VERSIONS_PER_MOD}` };
  const request = { source, variables: 'M/take', duration: 'durationMs', snapshot: {} };
  assert.equal((await server.send<{ durationMs: number }>('POST /evaluate', request)).durationMs, n);
}

const WORK: Record<string, (subject: Subject) => Promise<void>> = {
  'Search for a rare word': async (subject) => {
    const mod = Math.floor((subject.random() * subject.versions) / VERSIONS_PER_MOD);
    assert.equal((await search(subject, wordOf(mod)))[0]?.slug, slugOf(mod));
  },
  'Search for two common words': async (subject) => {
    const words = [pick(COMMON_WORDS, subject.random), pick(COMMON_WORDS, subject.random)];
    const items = await search(subject, words.join('+'));
    assert.equal(
      items.filter(({ description }) => words.every((word) => description.includes(word))).length,
      PAGE_SIZE,
    );
  },
  Publish: async (subject) => {
    const n = ++subject.published;
    const route = `PUT /mods/${n % 2 ? `new-${n}` : slugOf(n)}/versions/new`;
    const body = { files: filesOf(n + 0.5), description: COMMON_WORDS.join(' ') };
    assert.equal((await subject.server.send<{ created: boolean }>(route, body)).created, true);
  },
  // A prime stride reaches a different version each time.
  'Evaluate a version that is not cached': (subject) =>
    evaluate(subject, (++subject.evaluated * 7919) % subject.versions),
  'Evaluate a cached version': (subject) => evaluate(subject, 1234),
};

async function latencyOf(work: (subject: Subject) => Promise<void>, subject: Subject): Promise<number> {
  const times: number[] = [];
  while (times.length < REQUESTS_PER_ROUND) times.push(await timeMs(() => work(subject)));
  return median(times);
}

const benchmark: Benchmark = async () => {
  const postgres = await startPostgres();
  const subjects: Subject[] = [];
  try {
    for (const [name, versions] of Object.entries(SIZES)) {
      const admin = new pg.Client(postgres.url);
      await admin.connect();
      await admin.query(`CREATE DATABASE ${name}`);
      await admin.end();
      const url = new URL(name, postgres.url).href;
      const server = await startProcess({ DATABASE_URL: url });
      subjects.push({ server, versions, random: seededRandom(2), published: 0, evaluated: 0 });
      await fill(url, server, versions);
    }
    const rows: Row[] = [];
    for (const [name, work] of Object.entries(WORK)) {
      const { small, large } = await medians({
        small: () => latencyOf(work, subjects[0]!),
        large: () => latencyOf(work, subjects[1]!),
      });
      rows.push({
        name: `${name}, 100,000 versions against 10,000`,
        ratio: large / small,
        target: { atMost: 2 },
        detail: `${large.toFixed(2)} ms against ${small.toFixed(2)} ms`,
      });
    }
    return rows;
  } finally {
    await Promise.all(subjects.map(({ server }) => server.stop()));
    postgres.remove();
  }
};

export default benchmark;
