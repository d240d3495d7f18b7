import { randomBytes } from 'node:crypto';
import Fastify, { type FastifyInstance } from 'fastify';
import { z } from 'zod';
import { toFailure } from '../api/failure.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { parseInput } from '../core/input.ts';
import { registerPage } from '../routes/page.ts';
import { sendProblem } from '../routes/problem.ts';
import { packagePath } from '../server/package-root.ts';
import { Chooser, listFolders } from './chooser.ts';
import { LOOPBACK, requireOwnOrigin, requireSecret } from './guards.ts';
import { ListThread } from './list-thread.ts';
import { locate, typedPath } from './locate.ts';
import type { ListPlace, Status } from './protocol.ts';

const MAX_BODY_BYTES = 64 * 1024 * 1024;
const NO_LIST: Status = { list: null, revision: null, healthStamp: 0, progress: null, failure: null };

const pathSchema = z
  .string()
  .max(32_767)
  .refine((path) => !path.includes('\0'), 'A path has no NUL character');
const placeSchema = z.strictObject({ path: pathSchema, profile: z.string().max(1000).optional() });

export interface LocalSettings {
  /** For reviews, and the folders that were opened before. */
  readonly stateFolder: string;
  /** The list to start with. */
  readonly place?: ListPlace;
  /** For lists that are chosen on the page. */
  readonly codePage?: number;
}

export interface LocalServer {
  readonly app: FastifyInstance;
  readonly origin: string;
  readonly secret: string;
  /** For a browser, which never sends the part after `#` to any server. */
  readonly address: string;
}

/** The page of one user's modlists, listening on a free port of the loopback address. */
export async function startLocalServer({ stateFolder, place, codePage }: LocalSettings): Promise<LocalServer> {
  const secret = randomBytes(24).toString('base64url');
  const chooser = new Chooser(stateFolder);
  let thread: ListThread | undefined;
  // Both only rise, so that a page can never take another list's state for the one that it shows.
  let lastRevision = 0;

  const openList = (asked: ListPlace): Status => {
    const { name } = locate(asked);
    chooser.remember(name.path);
    lastRevision = Math.max(lastRevision + 1, thread?.status.revision ?? 0);
    // The profile is pinned, or the list would become another when Mod Organizer's selection does.
    const pinned = { ...asked, path: name.path, profile: name.profile ?? undefined };
    const settings = { place: pinned, stateFolder, firstRevision: lastRevision + 1 };
    void thread?.close();
    thread = new ListThread(name, settings, (thread?.status.healthStamp ?? 0) + 1);
    return thread.status;
  };
  const opened = (): ListThread => {
    if (!thread) throw new LoadstoneError('pack-not-found', 'No list is open. Choose one first.');
    thread.markWatched();
    return thread;
  };

  const app = Fastify({
    logger: { level: 'error', stream: process.stderr },
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
  });
  app.setErrorHandler((error, request, reply) => sendProblem(reply, toFailure(error, request.log)));
  app.addHook('onClose', async () => thread?.close());
  requireOwnOrigin(app);
  // The page's own files are the same for everyone, and hold nothing of this computer.
  await registerPage(app, packagePath('dist/web'), 'open');
  await app.register(async (guarded) => {
    requireSecret(guarded, secret);
    guarded.get('/local/status', () => (thread ? opened().status : NO_LIST));
    guarded.get('/local/health', () => ({ health: opened().health ?? null }));
    guarded.get('/local/choices', () => chooser.choices());
    guarded.delete('/local/choices', ({ query }) => {
      chooser.forget(parseInput(placeSchema, query).path);
      return chooser.choices();
    });
    guarded.get('/local/folders', ({ query }) => listFolders(parseInput(placeSchema.partial(), query).path));
    guarded.post('/local/list', ({ body }) => {
      const { path, profile } = parseInput(placeSchema, body);
      return openList({ path: typedPath(path), profile, codePage });
    });
    await guarded.register((scope) => Promise.resolve(passOnTheRest(scope, opened)));
  });

  if (place) openList(place);
  try {
    const origin = await app.listen({ host: LOOPBACK, port: 0 });
    return { app, origin, secret, address: `${origin}/#secret=${secret}` };
  } catch (error) {
    await app.close();
    throw error;
  }
}

/** Every other request is about the open list, whose thread has the routes. */
function passOnTheRest(app: FastifyInstance, opened: () => ListThread): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.all<{ Body: Buffer | undefined }>(
    '/*',
    async ({ method, url, headers: { 'content-type': type }, body }, reply) => {
      const answer = await opened().ask({ method, url, headers: type ? { 'content-type': type } : {}, body });
      const { 'content-type': answerType, 'content-disposition': disposition } = answer.headers;
      void reply.code(answer.status).header('content-type', answerType);
      if (disposition) void reply.header('content-disposition', disposition);
      return Buffer.from(answer.body);
    },
  );
}
