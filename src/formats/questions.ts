import type { z } from 'zod';
import type { ConfigSet } from '../core/config-set.ts';
import { knownFormats } from '../core/format.ts';
import { parseInput } from '../core/input.ts';
import type { Question } from '../core/question.ts';
import './index.ts';
import type { FORMATS } from './index.ts';

type QuestionsOf<Format> = Format extends { questions(): Promise<infer Asked> } ? (asked: Asked) => void : never;

/** Every format's questions, by name. */
export type Questions = QuestionsOf<(typeof FORMATS)[number]> extends (all: infer All) => void ? All : never;

/** A question as a function of its request. The request may be left out where all its fields may. */
type MethodOf<Asked> = Asked extends { input: infer Input; answer(...args: never[]): infer Answer }
  ? (...request: object extends z.input<Input> ? [z.input<Input>?] : [z.input<Input>]) => Answer
  : never;

export type Answers = { readonly [Name in keyof Questions]: MethodOf<Questions[Name]> };

export async function loadQuestions(): Promise<ReadonlyMap<string, Question>> {
  const questions = new Map<string, Question>();
  for (const format of knownFormats()) {
    for (const [name, question] of Object.entries((await format.questions?.()) ?? {})) {
      if (questions.has(name)) throw new Error(`Two questions are named ${name}.`);
      questions.set(name, question);
    }
  }
  return questions;
}

/** Every question as a method that checks its request, and answers it for this set in the calling thread. */
export async function answersFor(set: ConfigSet): Promise<Answers> {
  const methods = Array.from(await loadQuestions(), ([name, question]) => [
    name,
    (request: unknown = {}) => question.answer(set, parseInput(question.input, request)),
  ]);
  return Object.fromEntries(methods) as Answers;
}
