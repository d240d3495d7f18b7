import type { ConfigSet } from '../core/config-set.ts';
import { loadQuestions } from '../formats/questions.ts';
import type { Job } from '../jobs/workers.ts';

export const QUESTION_DEADLINE_MS = 30_000;

export const QUESTIONS = await loadQuestions();

export function answer(set: ConfigSet, { name, input }: { name: string; input: Record<string, unknown> }): unknown {
  return QUESTIONS.get(name)!.answer(set, input);
}

export const answerJob: Job<typeof answer> = {
  module: import.meta.url,
  name: 'answer',
  lane: 'evaluations',
  deadlineMs: QUESTION_DEADLINE_MS,
};
