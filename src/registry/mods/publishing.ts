import { shortened, type UploadValidation } from '../../core/check/upload.ts';
import { RULES_VERSION } from '../../core/config-set.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { hasErrors } from '../../core/diagnostics/reporter.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import { codePageIn } from '../../core/files/code-pages.ts';
import type { ModFile } from '../../core/files/mod-file.ts';
import type { Layer } from '../../core/files/tree.ts';
import type { Upload } from '../../core/files/upload.ts';
import { describeFile } from '../../core/files/version-file.ts';
import type { JobRunner } from '../../jobs/workers.ts';
import type { Caller } from '../caller.ts';
import { prepareJob } from '../jobs.ts';
import { MAX_REQUIRES } from '../limits.ts';
import { keepContent } from '../locks.ts';
import { checkClaim, findGuard, maySee } from '../projects/access.ts';
import { claim, refusePrivateDependencies } from '../projects/details.ts';
import type { Details, Pin } from '../schemas.ts';
import type { Layers } from '../sources/layers.ts';
import { write, type Db, type Store } from '../store.ts';
import type { Derived } from './derived.ts';
import { insertVersion, type Choice, type Draft } from './insert-version.ts';
import { createMods, type CreatedMod, type NewMod } from './new-mods.ts';
import { refuseEmpty, refuseErrors } from './refusals.ts';
import {
  checkEachModOnce,
  checkParts,
  checkSourceSize,
  findBeneath,
  findRelease,
  findReleases,
  sightPins,
  type Release,
  type RequiredRelease,
} from './releases.ts';
import { hasSameFiles, renewFiles } from './renewal.ts';
import type { Publication } from './schemas.ts';

export type PublishRequest = {
  readonly mod: string;
  readonly version: string;
  readonly requires?: readonly Pin[];
  readonly allowErrors?: boolean;
  readonly details?: Details;
} & ({ readonly upload: Upload } | { readonly files: readonly ModFile[] });

export class Publishing {
  readonly #store: Store;
  readonly #layers: Layers;
  readonly #derived: Derived;

  constructor(store: Store, layers: Layers, derived: Derived) {
    this.#store = store;
    this.#layers = layers;
    this.#derived = derived;
  }

  /** To refuse early, before an upload is read. The publish checks again, under its lock. */
  async checkMayPublish(mod: string, caller: Caller): Promise<void> {
    checkClaim('mod', mod, await findGuard(this.#store.prisma, 'mod', mod), caller);
  }

  /** All or nothing, and safe to repeat or to race: the slow work comes first, and then one transaction decides. */
  async publish(
    request: PublishRequest,
    caller: Caller,
    workers: JobRunner = this.#store.workers,
  ): Promise<Publication> {
    const { mod, version, requires = [], allowErrors, details = {} } = request;
    const upload: Upload =
      'upload' in request ? request.upload : { files: request.files, root: '.', diagnostics: [], alternatives: [] };
    refuseEmpty(upload);

    const beneath = await this.#flatten(requires, caller);
    const layers = await this.#layers.load(beneath, beneath.length);
    const prepared = await workers.run(prepareJob, { upload, beneath: layers });
    const draft: Draft = { ...prepared, version, upload, beneath };

    let droppedRequires: Required<Pin>[] = [];
    const existing = await write(this.#store, async (tx, announce) => {
      await keepContent(tx);
      const project = await claim(tx, announce, { kind: 'mod', slug: mod, details }, caller);
      const [found] = await sightPins(tx, [{ mod, version }]);
      if (found?.versionId) {
        const [required = []] = await findBeneath(tx, [found.versionId]);
        await checkSame(tx, found, draft, request.requires && required);
        checkParts(found, required, caller);
        if (details.private === false) refusePrivateDependencies('mod', mod, required);
        return { release: found, required };
      }
      if (!allowErrors) refuseErrors(draft);
      if (!project.private) refusePrivateDependencies('mod', mod, beneath);
      if (!request.requires) droppedRequires = await listedByLatest(tx, mod, caller);
      await insertVersion(tx, project.projectId, draft, caller);
      announce(`latest:mod:${mod}`);
      return undefined;
    });

    const { files, told } = existing
      ? await this.#repeat(existing, draft, caller)
      : { files: upload.files, told: draft.told };
    return {
      mod,
      version,
      digest: existing?.release.digest ?? draft.digest,
      created: !existing,
      files: files.map(describeFile),
      diagnostics: told.diagnostics,
      omitted: told.omitted,
      coverage: told.coverage,
      ignored: told.ignored,
      rulesVersion: RULES_VERSION,
      root: upload.root,
      installer: upload.installer,
      ...(droppedRequires.length > 0 && { droppedRequires }),
    };
  }

  createMods(mods: readonly NewMod[], allowErrors: boolean, caller: Caller, workers: JobRunner): Promise<CreatedMod[]> {
    return createMods(this.#store, mods, allowErrors, caller, workers);
  }

  /** What a version with these `requires` would be checked over. */
  async layersBeneath(requires: readonly Pin[], caller: Caller | null): Promise<Layer[]> {
    const beneath = await this.#flatten(requires, caller);
    return this.#layers.load(beneath, beneath.length);
  }

  /** Each required version comes after those that it requires itself, and each comes once. */
  async #flatten(requires: readonly Pin[], caller: Caller | null): Promise<RequiredRelease[]> {
    checkEachModOnce(requires, 'requires');
    const { prisma } = this.#store;
    const listed = await findReleases(prisma, requires, caller);
    const beneathEach = await findBeneath(
      prisma,
      listed.map((release) => release.versionId),
    );
    const all = new Map<number, RequiredRelease>();
    listed.forEach((release, listedAt) => {
      checkParts(release, beneathEach[listedAt]!, caller);
      for (const part of beneathEach[listedAt]!) {
        if (!all.has(part.versionId)) all.set(part.versionId, { ...part, listedAt: null });
      }
      all.set(release.versionId, { ...release, listedAt });
    });
    if (all.size > MAX_REQUIRES) {
      const message = `With what they require in turn, that is ${all.size} versions, and the limit is ${MAX_REQUIRES}.`;
      throw new LoadstoneError('limit-exceeded', message);
    }
    checkSourceSize([...all.values()]);
    return [...all.values()];
  }

  /** The answer to a repeat describes what is stored, which may differ from the upload in letter case. */
  async #repeat(
    { release: existing, required }: { release: Release; required: readonly Release[] },
    { upload, beneath, told }: Draft,
    caller: Caller,
  ): Promise<{ files: readonly ModFile[]; told: UploadValidation }> {
    const { prisma } = this.#store;
    const filesOf = async (release: Release): Promise<readonly ModFile[]> =>
      (await this.#layers.load([release]))[0]!.files;
    const renewed = await renewFiles(this.#store, existing, await filesOf(existing), upload.files);
    const release = renewed
      ? await findRelease(prisma, { mod: existing.slug, version: existing.version }, caller)
      : existing;
    const files = await filesOf(release);
    if (required.length === beneath.length) return { files, told };
    // A repeat may leave `requires` out, and was then checked without them.
    const [diagnostics = []] = await this.#derived.diagnosticsOf([release]);
    return { files, told: shortened({ ...told, omitted: undefined, valid: !hasErrors(diagnostics), diagnostics }) };
  }
}

/** What a mod's latest version requires, of which the caller may know. */
async function listedByLatest(tx: Db, mod: string, caller: Caller): Promise<Required<Pin>[]> {
  const [latest] = await sightPins(tx, [{ mod }]);
  const [beneath = []] = await findBeneath(tx, latest?.versionId ? [latest.versionId] : []);
  return beneath
    .filter((part) => part.listedAt !== null && maySee(part, caller))
    .sort((a, b) => a.listedAt! - b.listedAt!)
    .map(({ slug, version }) => ({ mod: slug, version }));
}

/** @param required What the existing version requires, if the request says what it should. */
async function checkSame(
  tx: Db,
  existing: Release,
  draft: Draft,
  required: readonly Release[] | undefined,
): Promise<void> {
  const refusal = (what: string, cause = ''): LoadstoneError =>
    new LoadstoneError(
      'version-exists',
      `Version ${quote(existing.version)} of ${quote(existing.slug)} is already published with other ${what}. ${cause}` +
        'A version never changes: publish this under a new one.',
      { digest: existing.digest },
    );
  if (!(await hasSameFiles(tx, existing, draft.upload.files.length, draft.digest))) {
    throw refusal('files', await otherChoice(tx, existing, draft.upload));
  }
  // A repeat may leave it out, as it may `requires`.
  const codePage = codePageIn(draft.upload.files);
  if (codePage !== undefined && codePage !== existing.codePage) throw refusal('names, read in another code page');
  const idsOf = (beneath: readonly Release[]): string => beneath.map((release) => release.versionId).join();
  if (required && idsOf(required) !== idsOf(draft.beneath)) throw refusal('requirements');
}

/** The same archive gives other files under other options, and release 0.1.0 did not always choose as the managers do. */
async function otherChoice(tx: Db, { versionId }: Release, { installer }: Upload): Promise<string> {
  if (!installer) return '';
  const { choice } = await tx.version.findUniqueOrThrow({ where: { id: versionId }, select: { choice: true } });
  const { selected } = JSON.parse(choice ?? '{}') as Partial<Choice>;
  if (!selected || selected.toSorted().join('\0') === installer.selected.toSorted().join('\0')) return '';
  const spell = (ids: readonly string[]): string => listOf(ids.map(quote)) || 'no option';
  return `Its installer was run with ${spell(selected)}, and now with ${spell(installer.selected)}: to repeat it, select the same. `;
}
