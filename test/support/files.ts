import { ConfigSet } from '../../src/core/config-set.ts';
import { indexerFor } from '../../src/core/files/claims.ts';
import { storedFile } from '../../src/core/files/mod-file.ts';

export const DAF = 'SKSE/Plugins/DAF';

/** A path's content: bytes, text, or a value to write as JSON. */
export type Contents = Record<string, unknown>;

export function bytesOf(content: unknown) {
  if (content instanceof Uint8Array) return Buffer.from(content);
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

export function filesOf(contents: Contents) {
  return Object.entries(contents).map(([path, content]) => {
    const { bytes, ...file } = storedFile(path, bytesOf(content));
    const indexer = indexerFor(path);
    indexer?.write(bytes);
    return indexer ? { ...file, index: indexer.end() } : { ...file, bytes };
  });
}

/** Unsaved files. */
export function setOf(contents: Contents, loadOrder?: string[]) {
  return new ConfigSet([{ mod: null, files: filesOf(contents) }], loadOrder);
}

/** Mods by name, the last one winning. */
export function packOf(mods: Record<string, Contents>, loadOrder?: string[]) {
  const layers = Object.entries(mods).map(([mod, contents]) => ({ mod, files: filesOf(contents) }));
  return new ConfigSet(layers, loadOrder);
}

/** The `files` of a request. */
export function uploadOf(contents: Contents) {
  return Object.entries(contents).map(([path, content]) => ({ path, base64: bytesOf(content).toString('base64') }));
}
