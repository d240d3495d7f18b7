import { perSet, type ConfigSet } from './config-set.ts';
import type { ModFile } from './files/mod-file.ts';
import { knownFormats } from './format.ts';

/** The weight of about 160 KB of configs. */
const HEAVIEST_INLINE_SET = 2_000_000;

const weighed = perSet(({ tree }) => {
  let weight = 4096;
  for (const { files } of tree.layers) for (const file of files) weight += weightOfFile(file);
  return { weight };
});

/** Roughly the bytes that a set holds once its files are parsed, for caches that are bounded by size. */
export function weightOf(set: ConfigSet): number {
  return weighed(set).weight;
}

/** Whether reading all its files would hold up other requests, so that a worker has to do it. */
export function isHeavy(set: ConfigSet): boolean {
  return weightOf(set) > HEAVIEST_INLINE_SET;
}

function weightOfFile(file: ModFile): number {
  const { bytes, index } = file;
  for (const format of bytes ? knownFormats() : []) {
    const weight = format.weigh?.(file);
    if (weight !== undefined) return weight;
  }
  return 600 + (bytes?.length ?? 0) * 12 + (index?.length ?? 0) * 2;
}
