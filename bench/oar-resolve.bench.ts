import assert from 'node:assert/strict';
import type { Snapshot } from '../src/core/snapshot/schemas.ts';
import { listAnimations } from '../src/formats/oar/resolve/animations.ts';
import { listFacts } from '../src/formats/oar/resolve/fact-list.ts';
import { resolveAnimation } from '../src/formats/oar/resolve/resolve.ts';
import type { Resolution } from '../src/formats/oar/resolve/schemas.ts';
import { DURATION, FILES, snapshotsOf, VARIABLES } from './evaluator/workload.ts';
import { median, medianRatio, samplesOf, seededRandom, timeMs, type Row } from './harness.ts';
import { requestsPerSecond } from './http/wrk.ts';
import { generateOarPack } from './oar-pack.ts';
import { startProcess } from './process.ts';

const SNAPSHOTS = 100;
const ROUNDS = 5;

export default async function oarResolve(): Promise<Row[]> {
  const set = generateOarPack({ mods: 300 });
  const { animation, submods } = listAnimations(set, { limit: 1 }).items[0]!;
  const source = { pack: 'animations' };
  const resolves = worldsOf(listFacts(set, { animation }).snapshot as Snapshot).map((snapshot) => ({
    source,
    animation,
    snapshot,
  }));
  const evaluates = snapshotsOf(SNAPSHOTS).map((snapshot) => ({
    source,
    variables: VARIABLES,
    duration: DURATION,
    snapshot,
  }));

  const server = await startProcess();
  try {
    await server.send('PUT /mods/reach/versions/1', { files: FILES });
    for (const { mod, files } of set.tree.layers) {
      const sent = files.map(({ path, bytes, sha256, size }) =>
        bytes ? { path, content: Buffer.from(bytes).toString() } : { path, sha256, size },
      );
      await server.send(`PUT /mods/${mod}/versions/1?allowErrors=true`, { files: sent });
    }
    const mods = ['reach', ...set.tree.layers.map(({ mod }) => mod)].map((mod) => ({ mod, version: '1' }));
    await server.send('PUT /packs/animations', { mods });
    let answer: Resolution | undefined;
    for (const request of resolves) {
      answer = await server.send<Resolution>('POST /oar/resolve', request);
      assert.deepEqual(answer.candidates, resolveAnimation(set, request).candidates);
    }

    const byClient = (route: string, bodies: readonly object[]) => async (): Promise<number> =>
      (await timeMs(async () => {
        for (const body of bodies) await server.send(`POST ${route}`, body);
      })) / bodies.length;
    const byWrk = (route: string, bodies: readonly object[]) => async (): Promise<number> =>
      1000 / (await requestsPerSecond({ url: server.url + route, bodies, expected: '"status":', connections: 1 }, 1));
    const ms = await samplesOf(
      {
        clientResolve: byClient('/oar/resolve', resolves),
        clientEvaluate: byClient('/evaluate', evaluates),
        wrkResolve: byWrk('/oar/resolve', resolves),
        wrkEvaluate: byWrk('/evaluate', evaluates),
      },
      ROUNDS,
    );
    const size = `${submods} submods, an answer of ${Math.round(JSON.stringify(answer).length / 1024)} KB`;
    const row = (asker: string, resolve: number[], evaluate: number[]): Row => ({
      name: `A warm /oar/resolve beside /evaluate, asked by ${asker}`,
      ratio: medianRatio(resolve, evaluate),
      target: { atMost: 5 },
      detail: `${median(resolve).toFixed(2)} and ${median(evaluate).toFixed(2)} ms; ${size}`,
    });
    return [row("Node's fetch", ms.clientResolve, ms.clientEvaluate), row('wrk', ms.wrkResolve, ms.wrkEvaluate)];
  } finally {
    await server.stop();
  }
}

/** The actor's own state, different each time. The Globals and draws of 300 mods are left out, as a person would. */
function worldsOf({ actor }: Snapshot): Snapshot[] {
  const random = seededRandom(1);
  const flags = Object.entries(actor!).filter(([, value]) => typeof value === 'boolean');
  const hand = (): object => ({ type: Math.floor(random() * 12), keywords: [] });
  return Array.from({ length: SNAPSHOTS }, () => ({
    actor: {
      ...Object.fromEntries(flags.map(([name]) => [name, random() < 0.5])),
      id: '0x14~Skyrim.esm',
      race: '0x13746~Skyrim.esm',
      level: 1 + Math.floor(random() * 60),
      rightHand: hand(),
      leftHand: hand(),
      factions: [],
      ownedPerks: [],
      actorValues: [{ id: 24, percentage: random() }],
      targets: [{ type: 1, exists: false }],
    },
  }));
}
