import type { FileSettings } from './documents/file-settings.ts';
import { nameOf } from './layout.ts';
import type { Replacement } from './model.ts';

export interface Variant {
  readonly file: string;
  readonly disabled: boolean;
  readonly weight: number;
  readonly playOnce: boolean;
  /** Of each draw. Null where variants play in order, and for one that plays once, before the draws. */
  readonly chance: number | null;
}

/** Those that the settings list, in their order, and then the rest by name. */
export function variantsOf({ files }: Replacement, settings: FileSettings | undefined): Variant[] {
  const listed = new Map(settings?.variants.map((variant, order) => [variant.filename.value, { ...variant, order }]));
  const variants = files
    .map(({ path }) => ({
      disabled: false,
      weight: 1,
      playOnce: false,
      order: Infinity,
      ...listed.get(nameOf(path)),
      file: path,
    }))
    .sort((a, b) => a.order - b.order || (a.file.toLowerCase() < b.file.toLowerCase() ? -1 : 1));
  const drawn = variants.filter(({ disabled, playOnce }) => !disabled && !playOnce);
  const total = drawn.reduce((sum, { weight }) => sum + Math.max(weight, 0), 0);
  return variants.map(({ file, disabled, weight, playOnce }) => {
    const isDrawn = !settings?.inOrder && !playOnce && total > 0 && Number.isFinite(total);
    return { file, disabled, weight, playOnce, chance: disabled ? 0 : isDrawn ? Math.max(weight, 0) / total : null };
  });
}
