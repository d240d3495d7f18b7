// Calls /evaluate at a fixed rate, whether or not earlier calls have come back, and sends the latencies to its parent.
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Probe {
  readonly url: string;
  readonly bodies: readonly string[];
  readonly perSecond: number;
}

const agent = new Agent({ keepAlive: true });

function latencyOf(url: string, body: string): Promise<number> {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent, headers: { 'content-type': 'application/json' } }, (response) => {
      void text(response).then((answer) =>
        answer.includes('"status":"ok"') ? resolve(performance.now() - start) : reject(new Error(answer)),
      );
    })
      .on('error', reject)
      .end(body);
  });
}

async function probe({ url, bodies, perSecond }: Probe): Promise<void> {
  const start = performance.now();
  const latencies: Promise<number>[] = [];
  for (const [index, body] of bodies.entries()) {
    await sleep(start + (index * 1000) / perSecond - performance.now());
    latencies.push(latencyOf(url, body));
  }
  process.send!(await Promise.all(latencies));
}

process.on('message', (message: Probe) => void probe(message));
