import { pageShape } from '../../core/page-schemas.ts';
import { defineQuestion } from '../../core/question.ts';
import { listAnimations } from './resolve/animations.ts';
import { listFacts } from './resolve/fact-list.ts';
import { resolvesQuickly } from './resolve/quick.ts';
import { resolveAnimation as resolve } from './resolve/resolve.ts';
import {
  animationSchema,
  animationsRequestSchema,
  factListSchema,
  factsRequestSchema,
  resolutionSchema,
  resolveRequestSchema,
} from './resolve/schemas.ts';

/** These can run through every animation or condition of a source. */
const isQuick = (): boolean => false;

const heading = 'Open Animation Replacer';

export const resolveAnimation = defineQuestion({
  route: 'POST /oar/resolve',
  heading,
  summary: 'The file that plays in place of an animation, in a described world, and why each other submod lost',
  cost: 2000,
  input: resolveRequestSchema,
  output: { id: 'OarResolution', description: "OAR's choice for one animation.", shape: resolutionSchema.shape },
  isQuick: resolvesQuickly,
  answer: resolve,
});

export const animationFacts = defineQuestion({
  route: 'POST /oar/facts',
  heading,
  summary: "The facts that an animation's submods can need, and a snapshot of them to fill in",
  cost: 2000,
  input: factsRequestSchema,
  output: { id: 'OarFactList', description: "What an animation's conditions read.", shape: factListSchema.shape },
  isQuick,
  answer: listFacts,
});

export const replacedAnimations = defineQuestion({
  route: 'POST /oar/animations',
  heading,
  summary: 'Search the animations that a source replaces',
  cost: 1000,
  input: animationsRequestSchema,
  output: {
    id: 'OarAnimationPage',
    description: 'One page of animations, the most contested first.',
    shape: pageShape(animationSchema),
  },
  isQuick,
  answer: listAnimations,
});
