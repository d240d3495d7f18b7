import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { causeOf, openDurablePglite } from './durable-pglite.ts';

/** What the thread tells the server. */
export type Report = 'ready' | { readonly failure: string };

const TERMINATE = 'X'.charCodeAt(0);

const database = await openDurablePglite(workerData as string, fail).catch((error) => fail(causeOf(error)));
let queue = Promise.resolve();
let greeting: Uint8Array | undefined;

/** Ends this thread alone, at once, and closes its files. */
function fail(failure: string): never {
  parentPort!.postMessage({ failure } satisfies Report);
  process.exit(1);
}

function inTurn(work: () => Promise<void>): void {
  queue = queue.then(work).catch((error) => fail(causeOf(error)));
}

/** Not `execProtocolRaw`, which parses every reply as well, and keeps the rows for ever. */
async function replyTo(message: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  await database.execProtocolRawStream(message, { onRawData: (part) => parts.push(part.slice()) });
  return new Uint8Array(Buffer.concat(parts));
}

/** PGlite is one session. The pool reconnects after a failed query, so later connections carry that session on. */
function serve(port: MessagePort): void {
  let greeted = false;
  port.on('message', (bytes: Uint8Array) => {
    inTurn(async () => {
      if (!greeted) {
        greeted = true;
        if (greeting) await database.exec('ROLLBACK');
        port.postMessage((greeting ??= await replyTo(bytes)));
      } else if (bytes[0] !== TERMINATE) {
        const reply = await replyTo(bytes);
        port.postMessage(reply, [reply.buffer]);
      }
    });
  });
}

parentPort!.on('message', (message: MessagePort | 'close') => {
  if (message !== 'close') return serve(message);
  inTurn(async () => {
    await database.close();
    process.exit(0);
  });
});
parentPort!.postMessage('ready' satisfies Report);
