import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { evaluateVariables } from '../src/formats/daf/answers/evaluate.ts';
import { setOf } from '../test/support/files.ts';
import { DURATION, FILES, snapshotsOf, VARIABLES, VARIABLES_PATH, VARIABLES_TEXT } from './evaluator/workload.ts';
import { median, medianRatio, samplesOf, type Row } from './harness.ts';
import { requestsPerSecond } from './http/wrk.ts';
import { startProcess } from './process.ts';

const BATCH_SIZE = 1000;
const ROUNDS = 13;
const QUERY = `query ($source: SourceInput!, $variables: String!, $duration: String!, $snapshot: SnapshotInput) {
  evaluateDuration(source: $source, variables: $variables, duration: $duration, snapshot: $snapshot) {
    status durationMs writes { on name type value } failure { definition code message } resolved { version digest }
  }
}`;

interface Answer {
  readonly durationMs: number;
}

export default async function http(): Promise<Row[]> {
  const file = { source: { mod: 'reach' }, variables: VARIABLES, duration: DURATION };
  const snapshots = snapshotsOf(4 * BATCH_SIZE);
  const singles = snapshots.map((snapshot) => ({ ...file, snapshot }));
  const queries = singles.map((variables) => ({ query: QUERY, variables }));
  const batches = [0, 1, 2, 3].map((n) => ({
    ...file,
    snapshots: snapshots.slice(n * BATCH_SIZE, (n + 1) * BATCH_SIZE),
  }));

  const server = await startProcess();
  try {
    await server.send('PUT /mods/reach/versions/1', { files: FILES });
    const set = setOf({ [VARIABLES_PATH]: VARIABLES_TEXT });
    const { results } = await server.send<{ results: Answer[] }>('POST /evaluate/batch', batches[0]);
    let answers;
    for (const [index, single] of singles.slice(0, 100).entries()) {
      const rest = await server.send<Answer>('POST /evaluate', single);
      const { data } = await server.send<{ data: { evaluateDuration: Answer } }>('POST /graphql', queries[index]);
      answers = { rest, graphql: data.evaluateDuration };
      const { durationMs } = evaluateVariables(set, single);
      for (const answer of [rest, answers.graphql, results[index]!]) assert.equal(answer.durationMs, durationMs);
    }

    const bareServer = fileURLToPath(new URL('http/bare-server.ts', import.meta.url));
    const bare = await startProcess({ BARE_ANSWERS: JSON.stringify(answers) }, ['--import', 'tsx', bareServer]);
    const rest = { bodies: singles, expected: '"status":"ok"' };
    const graphql = { bodies: queries, expected: '"status":"OK"' };
    const rates = await samplesOf(
      {
        bareRest: () => requestsPerSecond({ ...rest, url: `${bare.url}/evaluate` }),
        rest: () => requestsPerSecond({ ...rest, url: `${server.url}/evaluate` }),
        batch: async () =>
          BATCH_SIZE *
          (await requestsPerSecond({ ...rest, bodies: batches, url: `${server.url}/evaluate/batch`, connections: 4 })),
        graphql: () => requestsPerSecond({ ...graphql, url: `${server.url}/graphql` }),
        bareGraphql: () => requestsPerSecond({ ...graphql, url: `${bare.url}/graphql` }),
      },
      ROUNDS,
    ).finally(() => bare.stop());

    const typical = (samples: number[]): number => Math.round(median(samples));
    const row = (name: string, ours: number[], theirs: number[], atLeast: number): Row => ({
      name,
      ratio: medianRatio(ours, theirs),
      target: { atLeast },
      detail: `${typical(ours)} and ${typical(theirs)} evaluations a second`,
    });
    return [
      row('POST /evaluate beside a bare Fastify route', rates.rest, rates.bareRest, 0.6),
      row('evaluateDuration beside a bare Mercurius resolver', rates.graphql, rates.bareGraphql, 0.6),
      row('Batches of 1,000 beside single requests', rates.batch, rates.rest, 4),
    ];
  } finally {
    await server.stop();
  }
}
