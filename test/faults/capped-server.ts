import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest, type IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeEach, expect } from 'vitest';
import { ADMIN_TOKEN, BIN, startProcess, type RunningServer } from '../../bench/process.ts';
import type { Contents } from '../support/files.ts';

export const MIB = 1024 * 1024;
const HEAP_MB = 768;
/** Buffers lie outside the heap, and so does the embedded database. */
const MAX_RESIDENT_MB = 2560;
/** In processor time of the server's main thread, which a busy machine does not stretch much. */
const MAX_STALL_MS = 2000;

export interface Answer {
  /** `200`, or a status with its code, such as `413 body-too-large`. */
  verdict: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

/** Bytes as they are, a list of them in chunks with no declared length, and anything else as JSON. */
export type Body = Buffer | Buffer[] | object;

export const json = (value: unknown) => Buffer.from(JSON.stringify(value));

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

/** A source of unsaved files. What is not text is written as JSON. */
export const inline = (contents: Contents) => ({
  files: Object.entries(contents).map(([path, content]) => ({
    path,
    content: typeof content === 'string' ? content : JSON.stringify(content),
  })),
});

/** The `files` of a request, as assets that are given by their hash. */
export const assetsOf = (count: number, folder = 'Voice') =>
  times(count, (at) => ({ path: `Sound/${folder}/${at}.fuz`, sha256: '0'.repeat(64), size: 1 }));

/** What `attempt` gives at the limit, just past it and far past it. */
export async function around<Result>(limit: number, attempt: (amount: number) => Promise<Result>, far = 10 * limit) {
  return [await attempt(limit), await attempt(limit + 1), await attempt(far)];
}

export const refusedPastIt = (refusal: string, served = '200') => [served, refusal, refusal];

/** The built server with a small heap. It must outlive each test, and go on answering throughout. Needs Linux. */
export function useCappedServer(env: Record<string, string> = {}) {
  let running: RunningServer | undefined;
  const isAlive = () => running?.child.exitCode === null && running.child.signalCode === null;
  const procFile = (name: string) => `/proc/${running!.child.pid}/${name}`;
  const busyMs = () => parseInt(readFileSync(procFile('schedstat'), 'utf8')) / 1e6;
  const peakMb = () => peakMbOf(running!.child.pid!);
  const workerPids = () => readFileSync(procFile(`task/${running!.child.pid}/children`), 'utf8').match(/\d+/g) ?? [];

  beforeEach(async () => {
    const settings = { LOADSTONE_LOG_LEVEL: 'error', ...env };
    if (!isAlive()) running = await startProcess(settings, [`--max-old-space-size=${HEAP_MB}`, BIN, 'serve']);
  });
  afterAll(() => running?.stop('SIGKILL'));

  /** With `open`, the caller writes the body. */
  function start(route: string, body?: Body | 'open', type = 'application/json') {
    const [method, path] = route.split(' ');
    const headers = {
      authorization: `Bearer ${ADMIN_TOKEN}`,
      connection: 'keep-alive',
      ...(body && { 'content-type': type }),
    };
    const request = httpRequest(running!.url + path, { method, headers, agent: false });
    if (Array.isArray(body)) Readable.from(body).pipe(request);
    else if (body !== 'open') request.end(!body || Buffer.isBuffer(body) ? body : json(body));
    return request;
  }

  function send(route: string, body?: Body, type?: string) {
    const request = start(route, body, type);
    return new Promise<Answer>((resolve, reject) => {
      request.on('error', reject).on('response', (response) =>
        buffer(response).then((bytes) => {
          request.destroy();
          const isRead = bytes.length < 8 * MIB && /json/.test(response.headers['content-type'] ?? '');
          const body = isRead ? JSON.parse(bytes.toString()) : bytes;
          const { status = response.statusCode, code } = body.errors?.[0].extensions ?? (body.code ? body : {});
          resolve({ verdict: code ? `${status} ${code}` : String(status), headers: response.headers, body });
        }, reject),
      );
    });
  }

  /** Runs `work`, and meanwhile sees how long the server computes without answering anyone else. */
  async function watching<Result>(label: string, work: () => Promise<Result>, maxStallMs = MAX_STALL_MS) {
    writeFileSync(procFile('clear_refs'), '5');
    let [working, stallMs, workerMb] = [true, 0, 0];
    const result = work().finally(() => (working = false));
    result.catch(() => {});
    while (working) {
      const before = busyMs();
      await send('GET /health');
      stallMs = Math.max(stallMs, busyMs() - before);
      workerMb = Math.max(workerMb, ...workerPids().map(peakMbOf));
      await sleep(10);
    }
    if (process.env.TEST_VERBOSE)
      console.log(`${label}: stalled ${Math.round(stallMs)} ms, held ${peakMb()} MB, a worker ${workerMb} MB`);
    expect.soft(stallMs, `the longest stall of ${label}`).toBeLessThan(maxStallMs);
    expect.soft(peakMb(), `the memory of ${label}`).toBeLessThan(MAX_RESIDENT_MB);
    expect.soft(workerMb, `a worker's memory during ${label}`).toBeLessThan(MAX_RESIDENT_MB);
    return result;
  }

  /** One request, watched. */
  function ask(route: string, body?: Body, type?: string) {
    const bytes = !body || Array.isArray(body) || Buffer.isBuffer(body) ? body : json(body);
    return watching(route, () => send(route, bytes, type));
  }

  const verdictOf = async (route: string, body?: Body, type?: string) => (await ask(route, body, type)).verdict;
  return { start, send, watching, ask, verdictOf, url: () => running!.url };
}

/** 0 for a process that has just ended. */
function peakMbOf(pid: number | string) {
  try {
    return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024);
  } catch {
    return 0;
  }
}

export function multipartOf(parts: { name: string; filename?: string; type?: string; content: string }[]) {
  const written = parts.map(({ name, filename, type, content }) => {
    const disposition = `form-data; name="${name}"${filename ? `; filename="${filename}"` : ''}`;
    return `--edge\r\ncontent-disposition: ${disposition}\r\n${type ? `content-type: ${type}\r\n` : ''}\r\n${content}\r\n`;
  });
  return [Buffer.from(`${written.join('')}--edge--\r\n`), 'multipart/form-data; boundary=edge'] as const;
}
