import { z } from 'zod';
import type { ConfigSet } from '../../../core/config-set.ts';
import { resolvedSchema } from '../../../core/schemas.ts';
import { EVENTS } from '../events.ts';
import {
  eventChoiceShape,
  eventInUseSchema,
  gameEventSchema,
  presetSummarySchema,
  simulateRequestSchema,
  simulationSchema,
} from './schemas.ts';
import { describeEvent } from './simulate.ts';
import * as jobs from '../../../jobs/simulate.ts';
import type { Workers } from '../../../jobs/workers.ts';
import { isHeavy } from '../../../api/inline-or-worker.ts';
import { defineOperation } from '../../../api/operation.ts';
import { pageInput, pageShape } from '../../../core/page-schemas.ts';
import { sourceSchema } from '../../../api/source.ts';

export const SIMULATE_DEADLINE_MS = 30_000;

export const simulate = defineOperation({
  name: 'simulate',
  kind: 'query',
  access: 'public',
  summary: 'Fire an event in a described world: the preset that plays, why the others do not, and each animation',
  cost: 2000,
  input: z.strictObject({ source: sourceSchema, ...simulateRequestSchema.shape }),
  output: z
    .object({ ...simulationSchema.shape, resolved: resolvedSchema })
    .meta({ id: 'Simulation', description: 'What DAF does on one event.' }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await inWorkerIfHeavy(jobs.simulate, set, request, workers)), resolved };
  },
});

export const presets = defineOperation({
  name: 'presets',
  kind: 'query',
  access: 'public',
  summary: "List a source's presets, or those of one event, whether or not they load",
  cost: 2000,
  input: z.strictObject({ source: sourceSchema, ...eventChoiceShape, ...pageInput }),
  output: z
    .object({ ...pageShape(presetSummarySchema), resolved: resolvedSchema })
    .meta({ id: 'PresetPage', description: "One page of a source's presets, in load order." }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await inWorkerIfHeavy(jobs.listPresets, set, request, workers)), resolved };
  },
});

export const eventsInUse = defineOperation({
  name: 'eventsInUse',
  kind: 'query',
  access: 'public',
  summary: 'List the events on which a source has loaded presets, with the values that their filters name',
  cost: 2000,
  input: z.strictObject({ source: sourceSchema, ...pageInput }),
  output: z.object({ ...pageShape(eventInUseSchema), resolved: resolvedSchema }).meta({
    id: 'EventInUsePage',
    description: 'One page of events: the built-in by number, then the custom by name.',
  }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await inWorkerIfHeavy(jobs.listEventsInUse, set, request, workers)), resolved };
  },
});

export const gameEvents = defineOperation({
  name: 'gameEvents',
  kind: 'query',
  access: 'public',
  summary: "List DAF's built-in events",
  input: z.strictObject({}),
  output: z
    .object(pageShape(gameEventSchema))
    .meta({ id: 'GameEventList', description: 'All the built-in events, in the order of their numbers.' }),
  run: () => ({ items: EVENTS.map(describeEvent), total: EVENTS.length, nextCursor: null }),
});

async function inWorkerIfHeavy<Request, Answer>(
  job: (set: ConfigSet, request: Request) => Answer,
  set: ConfigSet,
  request: Request,
  workers: Workers,
): Promise<Answer> {
  if (!isHeavy(set)) return job(set, request);
  const description = {
    module: 'simulate',
    name: job.name,
    lane: 'evaluations',
    deadlineMs: SIMULATE_DEADLINE_MS,
  } as const;
  return await workers.runOn<Request, Answer>(description, set, request);
}
