import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry as Metrics } from 'prom-client';
import { meansDiskFull } from '../api/storage-faults.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Workers } from '../jobs/workers.ts';
import type { Database } from './database/index.ts';
import { VERSION } from './package-root.ts';

const SECONDS_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];
const TIMINGS_AT_ONCE = 128;

/** Health, readiness and Prometheus metrics. Labels hold route patterns, never users' text. */
export function registerProbes(app: FastifyInstance, database: Database, workers: Workers): void {
  app.get('/health', () => ({ status: 'ok', version: VERSION }));

  app.get('/ready', async () => {
    await database.pool.query('SELECT 1').catch((error) => {
      const cause = meansDiskFull(error) ? ', because its disk is full' : '';
      throw new LoadstoneError('database-unavailable', `The database does not answer${cause}.`);
    });
    return { status: 'ready' };
  });

  const metrics = new Metrics();
  collectDefaultMetrics({ register: metrics });
  const durations = new Histogram({
    name: 'loadstone_request_duration_seconds',
    help: 'How long requests took.',
    labelNames: ['method', 'route', 'status'],
    buckets: SECONDS_BUCKETS,
    registers: [metrics],
  });
  new Gauge({
    name: 'loadstone_jobs_pending',
    help: 'Running and queued jobs of the worker pool.',
    labelNames: ['lane'],
    registers: [metrics],
    collect(): void {
      for (const [lane, count] of Object.entries(workers.pending)) this.set({ lane }, count);
    },
  });
  new Gauge({
    name: 'loadstone_database_connections',
    help: 'Connections of the pool, and requests waiting for one.',
    labelNames: ['state'],
    registers: [metrics],
    collect(): void {
      const { totalCount, idleCount, waitingCount } = database.pool;
      this.set({ state: 'busy' }, totalCount - idleCount);
      this.set({ state: 'idle' }, idleCount);
      this.set({ state: 'waiting' }, waitingCount);
    },
  });

  // The histogram takes a run of timings several times faster than it takes them one to a request.
  const timings: [labels: Record<'method' | 'route' | 'status', string | number>, seconds: number][] = [];
  const recordTimings = (): void => {
    for (const [labels, seconds] of timings.splice(0)) durations.observe(labels, seconds);
  };
  app.addHook('onResponse', (request, reply, done) => {
    const labels = { method: request.method, route: request.routeOptions.url ?? 'none', status: reply.statusCode };
    if (timings.push([labels, reply.elapsedTime / 1000]) >= TIMINGS_AT_ONCE) recordTimings();
    done();
  });
  app.get('/metrics', async (_request, reply) => {
    recordTimings();
    return reply.type(metrics.contentType).send(await metrics.metrics());
  });
}
