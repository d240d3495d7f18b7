import { z } from 'zod';
import { pageInput, pageShape } from '../../../core/page-schemas.ts';
import { defineQuestion } from '../../../core/question.ts';
import { listEventsInUse, listPresets } from '../answers/preset-list.ts';
import * as answers from '../answers/simulate.ts';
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

const heading = 'Simulating';

export const simulate = defineQuestion({
  route: 'POST /simulate',
  heading,
  summary: 'Fire an event in a described world: the preset that plays, why the others do not, and each animation',
  cost: 2000,
  input: z.strictObject({ ...simulateRequestSchema.shape }),
  output: { id: 'Simulation', description: 'What DAF does on one event.', shape: simulationSchema.shape },
  answer: answers.simulate,
});

export const presets = defineQuestion({
  route: 'POST /simulate/presets',
  heading,
  summary: "List a source's presets, or those of one event, whether or not they load",
  cost: 2000,
  input: z.strictObject({ ...eventChoiceShape, ...pageInput }),
  output: {
    id: 'PresetPage',
    description: "One page of a source's presets, in load order.",
    shape: pageShape(presetSummarySchema),
  },
  answer: listPresets,
});

export const eventsInUse = defineQuestion({
  route: 'POST /simulate/events-in-use',
  heading,
  summary: 'List the events on which a source has loaded presets, with the values that their filters name',
  cost: 2000,
  input: z.strictObject({ ...pageInput }),
  output: {
    id: 'EventInUsePage',
    description: 'One page of events: the built-in by number, then the custom by name.',
    shape: pageShape(eventInUseSchema),
  },
  answer: listEventsInUse,
});

export const gameEvents = defineQuestion({
  route: 'GET /simulate/events',
  heading,
  summary: "List DAF's built-in events",
  input: z.strictObject({}),
  output: {
    id: 'GameEventList',
    description: 'All the built-in events, in the order of their numbers.',
    shape: pageShape(gameEventSchema),
  },
  source: 'none',
  answer: () => ({ items: EVENTS.map(describeEvent), total: EVENTS.length, nextCursor: null }),
});
