import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import type { FastifyInstance } from 'fastify';
import { buildApp } from './app.ts';
import { FIRST_REQUEST, offerExamples } from './examples.ts';
import { lingerOnClose } from './lingering-close.ts';
import { readSettings, type Settings } from './settings.ts';
import { StartupError, storageFailure } from './startup-error.ts';

const SHUTDOWN_GRACE_MS = 30_000;
const IDLE_SWEEP_MS = 100;

export interface ServeOptions {
  /** Publish the bundled examples if the registry is empty. */
  readonly examples: boolean;
}

/** Serves until the process is told to stop, and then lets running requests finish. */
export async function serve({ examples }: ServeOptions): Promise<void> {
  // With memory to spare, V8 would let the heap grow to four times what is alive before it collects the rest.
  setFlagsFromString('--heap-growing-percent=50');
  const settings = readSettings(process.env);
  const { app, registry, newAdminToken } = await buildApp(settings);
  // At once, since only its hash is kept and the rest of the start may still fail.
  if (newAdminToken) console.log(`Administrator's token (shown only now):\n\n  ${newAdminToken}\n`);
  try {
    if (examples) await offerExamples(registry);
    const hasExample =
      examples && (await registry.sources.resolve(FIRST_REQUEST.source, null).then(Boolean, () => false));
    const stopped = stopSignal();
    console.log(greeting(await listen(app, settings), settings, hasExample));
    app.log.info({ signal: await stopped }, 'stopping');
  } catch (error) {
    throw storageFailure(error);
  } finally {
    await shutDown(app);
  }
}

async function listen(app: FastifyInstance, { host, port }: Settings): Promise<string> {
  lingerOnClose(app.server);
  try {
    await app.listen({ host, port });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new StartupError(`Port ${port} is in use. Set PORT to another.`);
    throw new StartupError(`Cannot listen on ${host}, port ${port}: ${message}`);
  }
  const shownHost = host === '0.0.0.0' || host === '::' ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return `http://${shownHost}:${(app.server.address() as AddressInfo).port}`;
}

function greeting(url: string, { databaseUrl, dataDir }: Settings, hasExample: boolean): string {
  const body = JSON.stringify(FIRST_REQUEST);
  const request = !hasExample
    ? `curl ${url}/mods`
    : process.platform === 'win32'
      ? `Invoke-RestMethod ${url}/evaluate -Method Post -ContentType application/json -Body '${body}'`
      : `curl ${url}/evaluate -H 'content-type: application/json' -d '${body}'`;
  return [
    `Loadstone is serving at ${url}`,
    `  API docs: ${url}/docs and ${url}/graphiql`,
    `  Data:     ${databaseUrl ? 'the Postgres server in DATABASE_URL' : dataDir}`,
    `\nTry:\n\n  ${request}\n`,
  ].join('\n');
}

/** Later signals are ignored: npm passes on a Ctrl+C that the terminal has already sent. */
function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}

async function shutDown(app: FastifyInstance): Promise<void> {
  // A kept-alive connection that was busy when closing began would otherwise hold the server open.
  const sweep = setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS);
  const cutOff = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cutOff);
}
