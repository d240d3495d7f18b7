import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile } from '../src/core/files/mod-file.ts';
import { seededRandom } from './harness.ts';

export interface GeneratedMod {
  readonly mod: string;
  /** As publishing takes them. */
  readonly files: readonly { readonly path: string; readonly content: string }[];
}

export interface PackShape {
  readonly mods: number;
  /** 10 unless given. */
  readonly presetsPerMod?: number;
  /** Packs of different seeds share no file, so no cache helps the second. */
  readonly seed?: number;
  /**
   * `layered`: the narrower a preset, the stronger, as authors intend. `mixed`: any preset at any priority, so that
   * catch-alls kill most. `flat`: nobody sets one, so that nearly every pair ties.
   */
  readonly priorities?: 'layered' | 'mixed' | 'flat';
}

// The game's forms do not grow with the pack, so a larger pack is a more crowded one.
const FORMS = 4000;
const KEYWORDS = 120;
const EVENTS = [5, 5, 5, 1, 6, 6, 7, 4, 8, 12];
const TYPES = ['WEAP', 'ARMO', 'ALCH', 'BOOK'];

/** Mostly a few forms or a keyword for each preset, with some catch-alls. Each mod also has a variable file. */
export function generatePack({
  mods,
  presetsPerMod = 10,
  seed = 1,
  priorities = 'layered',
}: PackShape): GeneratedMod[] {
  const random = seededRandom(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  const form = (): string => `0x${(0x10000 + below(FORMS)).toString(16)}~Skyrim.esm`;
  const keywords = (): string[] => {
    const number = below(KEYWORDS);
    const [wanted, next] = [number, (number + 1) % KEYWORDS].map((n) => `0x${(0x90000 + n).toString(16)}~Skyrim.esm`);
    return random() < 0.1 ? [wanted!, `!${next}`] : [wanted!];
  };
  const fileOf = (path: string, content: object): GeneratedMod['files'][number] => ({
    path: `SKSE/Plugins/DAF/${path}.json`,
    content: JSON.stringify(content, null, 2),
  });

  const presetOf = (name: string): object => {
    const sort = random();
    const [layer, filters] =
      sort < 0.62
        ? [0, { forms: Array.from({ length: 1 + below(4) }, form) }]
        : sort < 0.95
          ? [1, { keywords: keywords() }]
          : [2, sort < 0.97 ? { form_types: [TYPES[below(TYPES.length)]] } : {}];
    return {
      events: [...new Set(Array.from({ length: 1 + below(2) }, () => EVENTS[below(EVENTS.length)]))],
      priority: { layered: 10 * layer + below(12), mixed: below(30), flat: 0 }[priorities],
      animations: [`${name}_${seed}`],
      ...(random() < 0.2 ? { variables: ['timing'], durations: ['durationMs'] } : { durations: [500 + below(1000)] }),
      ...filters,
      ...(random() < 0.3 && { actors: [20] }),
    };
  };

  return Array.from({ length: mods }, (_, index) => {
    const folder = `Mod${index}`;
    const timing = {
      durationMs: { value: [24], post: { multiply: 800 + below(400) } },
      [`${folder}_Speed${seed}`]: { value: 1, type: 2 },
    };
    const presets = Array.from({ length: presetsPerMod }, (_, number) =>
      fileOf(`animData/${folder}/preset${number}`, presetOf(`${folder}_${number}`)),
    );
    return { mod: `mod-${index}`, files: [...presets, fileOf(`varData/${folder}/timing`, timing)] };
  });
}

export function setOfPack(mods: readonly GeneratedMod[]): ConfigSet {
  const layers = mods.map(({ mod, files }) => ({
    mod,
    files: files.map(({ path, content }) => storedFile(path, Buffer.from(content))),
  }));
  return new ConfigSet(layers);
}
