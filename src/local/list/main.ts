// The list's thread. It answers the server's requests through an app of its own, which listens nowhere.
import '../../formats/index.ts';
import { parentPort, workerData } from 'node:worker_threads';
import type { InjectOptions } from 'fastify';
import type { FromThread, ListAnswer, ListRequest, ThreadSettings, ToThread } from '../protocol.ts';
import { OpenList } from './open-list.ts';

const port = parentPort!;
const send = (message: FromThread): void => port.postMessage(message);
const list = new OpenList(workerData as ThreadSettings, (news) => send({ kind: 'news', news }));
const app = import('./routes.ts').then(({ buildListApp }) => buildListApp(list));

port.on('message', (message: ToThread) => {
  if (message.kind === 'watched') list.markWatched();
  else void answerTo(message.request).then((answer) => send({ kind: 'answer', id: message.id, answer }));
});
list.start();

async function answerTo({ method, url, headers, body }: ListRequest): Promise<ListAnswer> {
  const options = { method, url, headers, payload: body && Buffer.from(body) } as InjectOptions;
  const reply = await (await app).inject(options);
  return { status: reply.statusCode, headers: reply.headers, body: reply.rawPayload };
}
