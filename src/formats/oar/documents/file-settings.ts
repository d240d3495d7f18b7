// A submod's settings for single files.
import type { JsonString } from '../../../core/json/nodes.ts';
import { RULES } from '../rules.ts';
import { completeEntries, isInt32, type Keys } from './keys.ts';

export interface VariantSettings {
  readonly filename: JsonString;
  readonly disabled: boolean;
  readonly weight: number;
  readonly playOnce: boolean;
}

export interface FileSettings {
  readonly project: JsonString;
  /** As `data\meshes\…`. */
  readonly path: JsonString;
  readonly disabled: boolean;
  readonly inOrder: boolean;
  readonly variants: readonly VariantSettings[];
}

export const VARIANT_MODES = [0, 1];
export const VARIANT_SCOPES = [1, 2, 4, 8];
export const FILE_SWITCHES = ['blendBetweenVariants', 'resetRandomOnLoopOrEcho', 'sharePlayedHistory'];

/** In the order in which OAR searches them, so the old list comes first. */
export function readFileSettings(submod: Keys): FileSettings[] {
  return ['disabledAnimations', 'replacementAnimDatas'].flatMap((list) => {
    const entries = completeEntries(
      submod.get(list, 'array')?.items,
      ['projectName', 'path'],
      'entry',
      submod.reporter,
    );
    return Array.from(entries, (keys) => {
      const target = { project: keys.any('projectName') as JsonString, path: keys.any('path') as JsonString };
      const settings =
        list === 'disabledAnimations' ? { disabled: true, inOrder: false, variants: [] } : readEntry(keys);
      keys.reportUnknown(`An entry of ${list}`);
      return { ...target, ...settings };
    });
  });
}

function readEntry(keys: Keys): Omit<FileSettings, 'project' | 'path'> {
  for (const key of FILE_SWITCHES) keys.get(key, 'boolean');
  readChoice(keys, 'variantStateScope', VARIANT_SCOPES);
  const variants = completeEntries(keys.get('variants', 'array')?.items, ['filename'], 'variant', keys.reporter);
  return {
    disabled: keys.get('disabled', 'boolean')?.value ?? false,
    inOrder: readChoice(keys, 'variantMode', VARIANT_MODES) === 1,
    variants: Array.from(variants, (variant) => {
      const settings = {
        filename: variant.any('filename') as JsonString,
        disabled: variant.get('disabled', 'boolean')?.value ?? false,
        weight: Math.fround(variant.get('weight', 'number')?.value ?? 1),
        playOnce: variant.get('playOnce', 'boolean')?.value ?? false,
      };
      variant.reportUnknown('A variant');
      return settings;
    }),
  };
}

function readChoice(keys: Keys, key: string, choices: readonly number[]): number | undefined {
  const node = keys.get(key, 'number');
  if (!node || (isInt32(node) && choices.includes(node.value))) return node?.value;
  keys.reporter.add(
    RULES['oar-wrong-type'],
    node,
    `"${key}" has no such value, so OAR misreads it.`,
    `Write one of ${choices.join(', ')}.`,
  );
  return undefined;
}
