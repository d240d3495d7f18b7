// What an earlier run worked out, in the user's cache folder. Losing any of it costs only time.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import envPaths from 'env-paths';
import { RULES_VERSION } from '../config-set.ts';
import { sha256Of } from './mod-file.ts';

export const MAX_CACHE_ENTRIES = 16;

const SEAL_BYTES = 32;
const ENTRY_NAME = /^[0-9a-f]{32}\.cache$/;

/** Undefined if there is none, if it is damaged, or if another build wrote it. */
export function readCached<Value>(name: string): Value | undefined {
  try {
    const bytes = readFileSync(fileOf(name));
    const content = bytes.subarray(SEAL_BYTES);
    return sealOf(name, content).equals(bytes.subarray(0, SEAL_BYTES)) ? (deserialize(content) as Value) : undefined;
  } catch {
    return undefined;
  }
}

/** A write that is cut short, or that meets another, leaves a broken seal. */
export function writeCached(name: string, value: unknown): void {
  try {
    const [folder, content] = [cacheFolder(), serialize(value)];
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(fileOf(name), Buffer.concat([sealOf(name, content), content]));
    const entries = readdirSync(folder)
      .filter((entry) => ENTRY_NAME.test(entry))
      .map((entry) => ({ file: join(folder, entry), time: statSync(join(folder, entry)).mtimeMs }));
    for (const { file } of entries.sort((a, b) => b.time - a.time).slice(MAX_CACHE_ENTRIES)) rmSync(file);
  } catch {
    // A full or read-only disk must not cost the answer.
  }
}

/** A tool can put a file's time of writing back, but that changes its other time. */
export function stampOf({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs}`;
}

function cacheFolder(): string {
  return process.env.LOADSTONE_CACHE_DIR?.trim() || envPaths('loadstone', { suffix: '' }).cache;
}

function fileOf(name: string): string {
  return join(cacheFolder(), `${sha256Of(`${import.meta.url} ${name}`).slice(0, 32)}.cache`);
}

/** Each build and each installation writes this module anew, so its stamp stands for the program. */
function sealOf(name: string, content: Uint8Array): Buffer {
  const program = [RULES_VERSION, process.version, stampOf(statSync(new URL(import.meta.url)))];
  return createHash('sha256')
    .update(JSON.stringify([name, program]))
    .update(content)
    .digest();
}
