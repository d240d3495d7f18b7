import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { FileInput, UploadOptions } from '../../core/files/schemas.ts';
import type { JobRunner } from '../../jobs/workers.ts';
import type { Caller } from '../caller.ts';
import { prepareNewJob } from '../jobs.ts';
import { keepContent, lockSlugs } from '../locks.ts';
import { checkClaim, findGuards } from '../projects/access.ts';
import { createProjects } from '../projects/details.ts';
import type { Details } from '../schemas.ts';
import { knownContent } from '../sources/known-content.ts';
import { write, type Db, type Store } from '../store.ts';
import { insertVersions, type Draft } from './insert-version.ts';
import { aboutMod, refuseErrors } from './refusals.ts';
import { checkEachModOnce } from './releases.ts';

export interface NewMod extends Details, UploadOptions {
  readonly mod: string;
  readonly version: string;
  readonly files: readonly FileInput[];
}

export interface CreatedMod {
  readonly mod: string;
  readonly version: string;
  readonly digest: string;
}

/** The first publish of many mods, all or nothing, with one job and one transaction. */
export async function createMods(
  store: Store,
  mods: readonly NewMod[],
  allowErrors: boolean,
  caller: Caller,
  workers: JobRunner,
): Promise<CreatedMod[]> {
  checkEachModOnce(mods, 'the list');
  const slugs = mods.map(({ mod }) => mod);
  await checkFree(store.prisma, slugs, caller);
  const known = await knownContent(
    store.prisma,
    mods.flatMap(({ files }) => files),
    caller,
  );
  const prepared = await workers.run(prepareNewJob, { mods, known });
  const drafts = mods.map(({ mod, version }, at): Draft => {
    try {
      if (!allowErrors) refuseErrors(prepared[at]!);
    } catch (error) {
      throw aboutMod(mod, error);
    }
    return { ...prepared[at]!, version, beneath: [] };
  });

  await write(store, async (tx, announce) => {
    await keepContent(tx);
    await lockSlugs(tx, 'mod', slugs);
    await checkFree(tx, slugs, caller);
    const now = new Date();
    const ids = await createProjects(
      tx,
      'mod',
      mods.map((details) => ({ slug: details.mod, details, latestVersion: details.version })),
      caller,
      now,
    );
    await insertVersions(tx, new Map(ids.map((id, at) => [id, drafts[at]!])), caller, now);
    for (const slug of slugs) announce(`latest:mod:${slug}`);
  });
  return mods.map(({ mod, version }, at) => ({ mod, version, digest: drafts[at]!.digest }));
}

async function checkFree(db: Db, slugs: readonly string[], caller: Caller): Promise<void> {
  for (const [at, guard] of (await findGuards(db, 'mod', slugs)).entries()) {
    const mod = slugs[at]!;
    checkClaim('mod', mod, guard, caller);
    if (!guard) continue;
    throw new LoadstoneError('mod-exists', `The mod ${quote(mod)} is already there. Publish its version alone.`, {
      mod,
    });
  }
}
