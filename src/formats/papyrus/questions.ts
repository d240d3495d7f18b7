import { z } from 'zod';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { pageFrom } from '../../core/paging.ts';
import { defineQuestion } from '../../core/question.ts';
import { isHeavy } from '../../core/weight.ts';
import { functionNamed, QUICK_WORK, RUN_DEADLINE_MS } from '../jcontainers/provides.ts';
import { runCalls } from './run/run.ts';
import { ranSchema, runRequestSchema, type Call, type RunRequest } from './run/schemas.ts';
import { scriptFilesOf, stemOf } from './source.ts';

const MAX_INLINE_CALLS = 1000;

/** Scripts and Lua can run for ever, a short save can unpack into a large one, and a file is parsed before its size counts as work. */
function needsWorker(set: ConfigSet, { calls, save }: RunRequest): boolean {
  const isBrief = ({ call = '', wait }: Call): boolean => {
    const entry = functionNamed(call);
    return entry ? !entry.needsLua : wait !== undefined;
  };
  return save !== undefined || calls.length > MAX_INLINE_CALLS || !calls.every(isBrief) || isHeavy(set);
}

const heading = 'JContainers calls';

export const jcRun = defineQuestion({
  route: 'POST /jc/run',
  heading,
  summary: 'Run JContainers calls and Papyrus scripts in order, on a virtual clock. Nothing is stored',
  cost: 5000,
  source: 'optional',
  input: runRequestSchema,
  output: { id: 'JcRun', description: 'What a run of JContainers calls and scripts gave.', shape: ranSchema.shape },
  isQuick: (set, request) => !needsWorker(set, request),
  quickWork: QUICK_WORK,
  script: { deadlineMs: RUN_DEADLINE_MS, limitCode: 'script-limit' },
  answer: runCalls,
});

const scriptSchema = z
  .object({
    name: z.string().describe('As its file gives it, for a call.'),
    path: z.string(),
    mod: z.string().nullable().describe('The mod that supplies it. Null for an unsaved file.'),
  })
  .meta({ id: 'PapyrusScript', description: 'The source file of a script.' });

export const scripts = defineQuestion({
  route: 'POST /jc/scripts',
  heading,
  summary: 'The Papyrus scripts of a source, by name',
  input: z.strictObject({ ...pageInput }),
  output: { id: 'PapyrusScriptPage', description: 'One page of a list.', shape: pageShape(scriptSchema) },
  isQuick: () => true,
  answer: (set, request) => pageFrom(sortedScripts(set), request),
});

const sortedScripts = perSet((set) =>
  scriptFilesOf(set)
    .map(({ path, mod }) => ({ key: `${stemOf(path)} ${path}`.toLowerCase(), item: { name: stemOf(path), path, mod } }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item),
);
