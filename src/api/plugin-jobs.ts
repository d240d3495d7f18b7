import type { z } from 'zod';
import type { ConfigSet } from '../core/config-set.ts';
import type { Resolved } from '../core/schemas.ts';
import type * as jobs from '../jobs/plugins.ts';
import type { Job } from '../jobs/workers.ts';
import type { Context } from './operation.ts';
import type { sourceSchema } from './source.ts';

const PLUGIN_QUERY_DEADLINE_MS = 30_000;

type Name = keyof typeof jobs;
type Request<Asked extends Name> = Parameters<(typeof jobs)[Asked]>[1];
type Answer<Asked extends Name> = ReturnType<(typeof jobs)[Asked]>;

/** Answers in a worker, since a source's first question decodes all its races, or reads every config for uses. */
export async function askPlugins<Asked extends Name>(
  name: Asked,
  source: z.output<typeof sourceSchema>,
  request: Request<Asked>,
  { registry, caller, workers }: Context,
): Promise<Answer<Asked> & { resolved: Resolved }> {
  const { set, resolved } = await registry.sources.resolve(source, caller);
  const job: Job<(set: ConfigSet, request: Request<Asked>) => object> = {
    module: 'plugins',
    name,
    // The analysis lane's one worker may be busy with a pack for many seconds.
    lane: 'evaluations',
    deadlineMs: PLUGIN_QUERY_DEADLINE_MS,
  };
  const answer = (await workers.runOn(job, set, request)) as Answer<Asked>;
  return { ...answer, resolved };
}
