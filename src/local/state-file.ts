import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { readTextFile } from '../core/files/folder.ts';
import { writeFailure } from '../core/files/write-failure.ts';
import { replaceFile } from '../core/files/write-files.ts';

const VERSION = 1;

/** A list that lasts from one start to the next. It is read at each use, since two starts may run side by side. */
export class StateFile<Item> {
  readonly #file: string;
  readonly #schema: z.ZodType<{ items: Item[] }>;

  constructor(file: string, item: z.ZodType<Item>) {
    this.#file = file;
    this.#schema = z.object({ version: z.literal(VERSION), items: z.array(item) });
  }

  read(): Item[] {
    if (!existsSync(this.#file)) return [];
    const text = readTextFile(this.#file);
    try {
      return this.#schema.parse(JSON.parse(text)).items;
    } catch {
      const message = `${this.#file} is damaged, or from a later release. Mend it, or move it away.`;
      throw new LoadstoneError('input-unreadable', message);
    }
  }

  write(items: readonly Item[]): void {
    try {
      mkdirSync(dirname(this.#file), { recursive: true });
    } catch (error) {
      throw writeFailure(this.#file, error);
    }
    replaceFile(this.#file, `${JSON.stringify({ version: VERSION, items }, null, 2)}\n`);
  }
}
