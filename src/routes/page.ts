import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { LoadstoneError } from '../core/diagnostics/errors.ts';

/** The page's views live below this, so that none can collide with a route of the API. */
const VIEWS = '/app';
const NONCE_PLACEHOLDER = 'STYLE_NONCE';
/** The page has other views under `loadstone open`. */
const COMMAND_PLACEHOLDER = 'SERVING_COMMAND';
const HIDDEN_FROM_DOCS = { schema: { hide: true } };

/** Serves the web page from the folder that it was built into. */
export async function registerPage(
  app: FastifyInstance,
  folder: string,
  command: 'serve' | 'open' = 'serve',
): Promise<void> {
  await app.register(async (scope) => {
    scope.addHook('onSend', (_request, reply, _payload, done) => {
      void reply.header('x-content-type-options', 'nosniff');
      done();
    });
    await scope.register(fastifyStatic, {
      root: join(folder, 'assets'),
      prefix: `${VIEWS}/assets/`,
      // Their names carry a hash of their content.
      immutable: true,
      maxAge: '1y',
      index: false,
      suppressWarning: true,
    });
    for (const url of ['/', VIEWS, `${VIEWS}/*`]) {
      scope.get(url, HIDDEN_FROM_DOCS, (_request, reply) => sendPage(reply, folder, command));
    }
  });
}

async function sendPage(reply: FastifyReply, folder: string, command: string): Promise<string> {
  const html = await readFile(join(folder, 'index.html'), 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    throw new LoadstoneError('route-not-found', 'The web page has not been built. Run "npm run build".');
  });
  const nonce = randomBytes(16).toString('base64');
  void reply.type('text/html; charset=utf-8').headers({
    'content-security-policy': policyWith(nonce),
    'cache-control': 'no-cache',
    'referrer-policy': 'no-referrer',
  });
  return html.replace(NONCE_PLACEHOLDER, nonce).replace(COMMAND_PLACEHOLDER, command);
}

/** The nonce is for the one style sheet that the editor makes at run time. No script can use it. */
function policyWith(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
}
