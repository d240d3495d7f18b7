import '../formats/index.ts';
import Fastify, { LogController, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { toFailure } from '../api/failure.ts';
import type { Services } from '../api/operation.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { quote } from '../core/diagnostics/wording.ts';
import { registerGraphql } from '../graphql/index.ts';
import { Workers } from '../jobs/workers.ts';
import { CHANGES_CHANNEL } from '../registry/changes.ts';
import { createRegistry } from '../registry/registry.ts';
import { registerRest } from '../routes/index.ts';
import { registerPage } from '../routes/page.ts';
import { sendProblem } from '../routes/problem.ts';
import { registerAdmission } from './admission.ts';
import { openDatabase, type Database } from './database/index.ts';
import { MAX_JSON_BODY_BYTES, registerJsonBodies } from './json-body.ts';
import { packagePath, VERSION } from './package-root.ts';
import { registerProbes } from './probes.ts';
import type { Settings } from './settings.ts';
import { dropSilentConnections } from './silent-clients.ts';
import { dropSlowBodies, refuseConnection } from './slow-clients.ts';
import { storageFailure } from './startup-error.ts';

const MAX_PARAMETER_LENGTH = 2048;

export interface Loadstone extends Services {
  /** Closing it closes the workers and the database too. */
  readonly app: FastifyInstance;
  readonly database: Database;
  /** Only at the first start, and only if no token was set. */
  readonly newAdminToken: string | undefined;
}

/** What is slow to start. */
export interface Backing {
  readonly database: Database;
  readonly workers: Workers;
  /** Called when the app closes. */
  release(): Promise<void>;
}

/** The whole server, ready but not listening. */
export async function buildApp(settings: Settings): Promise<Loadstone> {
  const [database, workers] = [await openDatabase(settings), new Workers()];
  return await buildAppOn({ database, workers, release: () => workers.close().then(() => database.close()) }, settings);
}

export async function buildAppOn(backing: Backing, settings: Settings): Promise<Loadstone> {
  const { database, workers } = backing;
  const registry = createRegistry({ prisma: database.prisma, workers, settings });
  const app = Fastify({
    logger: {
      level: settings.logLevel,
      serializers: { req: ({ method, url, ip }: FastifyRequest) => ({ method, url, ip }) },
    },
    logController: new LogController({ disableRequestLogging: !settings.logRequests }),
    // A request's own logger adds its id, which is of use only beside that request's other lines.
    ...(!settings.logRequests && { childLoggerFactory: (logger) => logger }),
    trustProxy: settings.trustedProxies.length > 0 && [...settings.trustedProxies],
    bodyLimit: MAX_JSON_BODY_BYTES,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH },
    frameworkErrors: sendFailure,
    clientErrorHandler: refuseConnection,
    http: { headersTimeout: settings.stallMs, connectionsCheckingInterval: settings.stallMs },
    // Requests that reach a closing server on an open connection are still answered.
    return503OnClosing: false,
  });
  dropSlowBodies(app.server, settings.stallMs);
  dropSilentConnections(app.server, settings.stallMs);
  app.addHook('onClose', async () => {
    await registry.close();
    await backing.release();
  });

  try {
    const services = { registry, workers };
    app.setErrorHandler(sendFailure);
    app.setNotFoundHandler(({ method, url }) => {
      throw new LoadstoneError('route-not-found', `There is no route ${method} ${quote(url)}. /docs lists them all.`);
    });
    registerJsonBodies(app);
    await registerAdmission(app, settings, registry);
    registerProbes(app, database, workers);
    await registerRest(app, services, VERSION);
    await registerGraphql(app, services);
    await registerPage(app, packagePath('dist/web'));
    await app.ready();
    await database.listen(CHANGES_CHANNEL, registry.changes);
    const { newAdminToken } = await registry.start((err) => app.log.error({ err }, 'background work failed'));
    return { ...services, app, database, newAdminToken };
  } catch (error) {
    await app.close();
    throw storageFailure(error);
  }
}

function sendFailure(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  sendProblem(reply, toFailure(error, request.log));
}
