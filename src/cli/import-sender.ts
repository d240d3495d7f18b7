import { setImmediate as nextTurn } from 'node:timers/promises';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { sha256Of, type ModFile } from '../core/files/mod-file.ts';
import { MAX_NEW_MODS } from '../registry/limits.ts';
import { MAX_SLUG_LENGTH, slugWordsOf } from '../registry/names.ts';
import type { Mod } from '../registry/projects/schemas.ts';
import { wrongCall } from './arguments.ts';
import { route, type Client } from './client.ts';
import { sendFolder, sendNewMods, type Destination, type FolderToSend } from './send-version.ts';

export const HASH_LENGTH = 10;

/** What one request for new mods carries. A larger mod goes alone. */
const BATCH_BYTES = 8 * 1024 * 1024;
/** What a file's entry counts for, beside its content. */
const ENTRY_BYTES = 400;
/** The registry checks one and stores another, while the next is read here. */
const BATCHES_UNDER_WAY = 2;

type Occupant = Pick<Mod, 'private' | 'description' | 'latestVersion'>;

interface Content {
  readonly folder: string;
  readonly files: readonly ModFile[];
  readonly version: string;
}

type Batch = (FolderToSend & Content & { readonly name: string })[];

export interface Imported {
  readonly mods: { mod: string; version: string }[];
  uploaded: number;
  readonly takenDown: string[];
}

/** Stores a profile's mods under an account, in their order. Those that are new there go many to a request. */
export class ImportSender {
  readonly #client: Client;
  readonly #account: string;
  readonly #fields: Destination['fields'];
  /** The account's mods by slug, with those that are about to be sent. */
  readonly #own: Map<string, Occupant>;
  readonly #imported: Imported = { mods: [], uploaded: 0, takenDown: [] };
  /** Oldest first. Each gives its error, or undefined. */
  readonly #underWay: { readonly batch: Batch; readonly failure: Promise<unknown> }[] = [];
  #batch: Batch = [];
  #batchBytes = 0;

  private constructor(client: Client, account: string, fields: Destination['fields'], own: readonly Mod[]) {
    this.#client = client;
    this.#account = account;
    this.#fields = fields;
    this.#own = new Map(own.map((mod) => [mod.slug, mod]));
  }

  static async connect(client: Client, account: string, fields: Destination['fields']): Promise<ImportSender> {
    return new ImportSender(client, account, fields, await client.all<Mod>(route`GET /mods?maintainer=${account}`));
  }

  /** @param read Gives undefined if the mod has nothing to store. */
  async add(name: string, read: () => Content | undefined): Promise<void> {
    // Reading holds up the requests that are under way.
    await nextTurn();
    let content: Content | undefined;
    let mod: string;
    try {
      content = read();
      if (!content) return;
      ({ mod } = await this.#homeOf(name, (slug) => Promise.resolve(this.#own.get(slug))));
    } catch (error) {
      await this.#flush();
      throw stoppedAt(name, error);
    }
    const { version, files } = content;
    const known = this.#own.get(mod);
    const bytes = files.reduce((sum, file) => sum + ENTRY_BYTES + ((file.bytes ?? file.index) ? file.size : 0), 0);
    if (known || bytes > BATCH_BYTES) await this.#flush();
    else if (this.#batch.length === MAX_NEW_MODS || this.#batchBytes + bytes > BATCH_BYTES) await this.#sendBatch();
    this.#own.set(mod, { private: true, description: descriptionOf(name), latestVersion: version });
    if (known?.latestVersion === version) this.#imported.mods.push({ mod, version });
    else if (known || bytes > BATCH_BYTES) await this.#sendAlone(name, content);
    else {
      this.#batch.push({ ...content, name, destination: this.#destinationOf(name, mod, version) });
      this.#batchBytes += bytes;
    }
  }

  async finish(): Promise<Imported> {
    await this.#flush();
    return this.#imported;
  }

  async #flush(): Promise<void> {
    if (this.#batch.length > 0) await this.#sendBatch();
    while (this.#underWay.length > 0) await this.#settleOldest();
  }

  async #sendBatch(): Promise<void> {
    if (this.#underWay.length === BATCHES_UNDER_WAY) await this.#settleOldest();
    const batch = this.#batch;
    [this.#batch, this.#batchBytes] = [[], 0];
    this.#underWay.push({ batch, failure: sendNewMods(this.#client, batch).catch((error: unknown) => error) });
  }

  async #settleOldest(): Promise<void> {
    const { batch, failure } = this.#underWay.shift()!;
    const error = await failure;
    if (error === undefined) {
      this.#imported.mods.push(...batch.map(({ destination: { mod, version } }) => ({ mod, version })));
      this.#imported.uploaded += batch.length;
      return;
    }
    if (!(error instanceof LoadstoneError)) throw error as Error;
    for (const later of this.#underWay) await later.failure;
    // One of them is at fault or was taken down, or the registry is of a release that takes only one at a time.
    for (const waiting of batch) await this.#sendAlone(waiting.name, waiting);
  }

  async #sendAlone(name: string, { folder, files, version }: Content): Promise<void> {
    try {
      const { mod, found } = await this.#homeOf(name, (slug) => this.#client.find<Mod>(route`GET /mods/${slug}`));
      if (found?.latestVersion !== version) {
        const { created } = await sendFolder(this.#client, this.#destinationOf(name, mod, version), folder, files);
        if (created) this.#imported.uploaded++;
      }
      this.#imported.mods.push({ mod, version });
    } catch (error) {
      if (!(error instanceof LoadstoneError) || error.code !== 'taken-down') throw stoppedAt(name, error);
      this.#imported.takenDown.push(name);
    }
  }

  #destinationOf(name: string, mod: string, version: string): Destination {
    return { mod, version, allowErrors: true, fields: { ...this.#fields, description: descriptionOf(name) } };
  }

  /** The slug that this mod was imported under, or a free one. The description tells it from a mod that only shares the slug. */
  async #homeOf(
    name: string,
    occupantOf: (slug: string) => Promise<Occupant | undefined>,
  ): Promise<{ mod: string; found: Occupant | undefined }> {
    const slugs = [false, true].map((unique) => slugOf(this.#account, name, unique));
    for (const mod of slugs) {
      const found = await occupantOf(mod);
      if (!found || (found.private && found.description === descriptionOf(name))) return { mod, found };
    }
    throw wrongCall(`Other mods of yours have the slugs that it would get, such as ${slugs[1]}.`);
  }
}

export function slugOf(account: string, name: string, unique: boolean): string {
  const stem = slugWordsOf(name)
    .slice(0, MAX_SLUG_LENGTH - account.length - HASH_LENGTH - 2)
    .replace(/-$/, '');
  return `${account}.${[stem, (unique || stem === '') && sha256Of(name).slice(0, HASH_LENGTH)].filter(Boolean).join('-')}`;
}

function descriptionOf(name: string): string {
  return `${name} (imported from Mod Organizer 2)`;
}

function stoppedAt(name: string, error: unknown): unknown {
  if (!(error instanceof LoadstoneError)) return error;
  const message = `${name}: ${error.message} The mods before it are stored, and the next import skips them.`;
  return new LoadstoneError(error.code, message, error.details);
}
