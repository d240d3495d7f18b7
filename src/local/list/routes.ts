import Fastify, { type FastifyInstance } from 'fastify';
import { z } from 'zod';
import { fixConflict } from '../../analysis/fix.ts';
import { requireFinding } from '../../analysis/list.ts';
import { conflictFix } from '../../api/conflicts.ts';
import { toFailure } from '../../api/failure.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { installFix, removeFix } from '../../core/files/profiles/fix-mods.ts';
import type { Profile } from '../../core/files/profiles/mod-organizer.ts';
import { parseInput } from '../../core/input.ts';
import { findingRoutes } from '../../routes/conflicts.ts';
import { sendProblem } from '../../routes/problem.ts';
import { QUESTION_ROUTES } from '../../routes/questions.ts';
import { Rest } from '../../routes/rest.ts';
import { usesRoutes } from '../../routes/uses.ts';
import { MAX_JSON_BODY_BYTES, registerJsonBodies } from '../../server/json-body.ts';
import type { ListedMod } from '../protocol.ts';
import { validationOf } from './assessment.ts';
import type { OpenList, Reading } from './open-list.ts';
import { servicesOf } from './services.ts';

/** Whoever gets this far has shown the secret. */
const USER = { id: 0, name: '', admin: false };

const installSchema = conflictFix.input.omit({ pack: true });
const modSchema = z.strictObject({ mod: z.string() });

/** The registry's own routes for questions, findings and uses, and those that only a list on disk has. */
export async function buildListApp(list: OpenList): Promise<FastifyInstance> {
  const app = Fastify({ logger: { level: 'error', stream: process.stderr }, bodyLimit: MAX_JSON_BODY_BYTES });
  app.setErrorHandler((error, request, reply) => sendProblem(reply, toFailure(error, request.log)));
  app.setNotFoundHandler(({ method, url }) => {
    throw new LoadstoneError('route-not-found', `There is no route ${method} ${quote(url)}.`);
  });
  app.decorateRequest('caller', { getter: () => USER });
  registerJsonBodies(app);
  const rest = new Rest(app, servicesOf(list), '');
  for (const routes of [...Object.values(QUESTION_ROUTES), findingRoutes, usesRoutes]) await routes(rest);

  app.get('/local/mods', () => ({ mods: modsOf(list.reading) }));
  app.get('/local/problems', ({ query }) => {
    const { mod } = parseInput(modSchema, query);
    const { set } = list.reading;
    if (!set.tree.layers.some((layer) => layer.mod === mod)) {
      throw new LoadstoneError('mod-not-found', `The list has no mod ${quote(mod)}.`);
    }
    return { diagnostics: validationOf(set).diagnostics.filter((diagnostic) => diagnostic.mod === mod) };
  });

  app.post('/local/fixes', async ({ body }) => {
    const { id, winner, revision: seen } = parseInput(installSchema, body);
    const { set: shown } = list.reading;
    const involved = [...requireFinding(shown, id).parties, ...fixConflict(shown, { id, winner }).edits];
    const reading = list.refresh(involved.map(({ mod }) => mod));
    if ((seen ?? reading.revision) !== reading.revision) {
      throw new LoadstoneError('revision-outdated', 'The list has changed since this fix was shown. Look at it again.');
    }
    const fix = fixConflict(reading.set, { id, winner });
    await installFix(profileOf(reading), reading.set.tree, fix);
    return { name: fix.name, revision: list.refresh([fix.name]).revision };
  });
  app.delete<{ Params: { name: string } }>('/local/fixes/:name', async ({ params: { name } }) => {
    await removeFix(profileOf(list.refresh()), name);
    return { name, revision: list.refresh().revision };
  });
  return app;
}

function modsOf({ set }: Reading): ListedMod[] {
  const mods = new Map(set.tree.layers.map(({ mod }) => [mod, { mod: mod!, errors: 0, warnings: 0 }]));
  for (const { mod = null, severity } of validationOf(set).diagnostics) {
    const counts = mods.get(mod);
    if (counts && severity !== 'info') counts[`${severity}s`]++;
  }
  return [...mods.values()];
}

function profileOf({ located }: Reading): Profile {
  if (located.profile) return located.profile;
  const advice = 'Download the fix, and install it with your mod manager.';
  throw new LoadstoneError('no-fix', `Loadstone writes nothing into a game's Data folder. ${advice}`);
}
