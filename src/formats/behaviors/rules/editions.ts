import type { ConfigSet } from '../../../core/config-set.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { pluginFilesOf } from '../../plugins/provides.ts';
import type { HavokGame } from '../havok/members.ts';
import { archiveIn } from '../indexes.ts';
import type { Mesh } from '../meshes.ts';
import { behaviorFilesOf } from '../source.ts';

export const GAME_NAMES: Record<HavokGame, string> = {
  'skyrim-le': 'Skyrim LE',
  'skyrim-se': 'Skyrim SE',
  fallout4: 'Fallout 4',
};

const SE_FORM_VERSION = 44;
/** Configs of tools that LE does not have. */
const SE_ONLY = /^SKSE\/Plugins\/(?:DAF|BehaviorDataInjector)\/|^meshes\/(?:.*\/)?OpenAnimationReplacer\//i;

export interface Edition {
  readonly game: HavokGame;
  /** The file that shows it, quoted. */
  readonly shownBy: string;
}

/** Which game a set is for. Nothing shows LE, since SE loads its plugins too. */
export function editionOf(set: ConfigSet, meshes: readonly Mesh[]): Edition | undefined {
  const shown = (game: HavokGame, { path }: { path: string }): Edition => ({ game, shownBy: quote(path) });
  for (const { file, plugin } of pluginFilesOf(set)) {
    const header = plugin?.header;
    if (header?.game === 'fallout4') return shown('fallout4', file);
    if (header && (header.formVersion >= SE_FORM_VERSION || header.light || /\.esl$/i.test(file.path)))
      return shown('skyrim-se', file);
  }
  const other =
    behaviorFilesOf(set).archives.find((file) => archiveIn(file)?.version === 105) ??
    meshes.find(({ content }) => content?.game === 'skyrim-se') ??
    set.tree.nonAssets().find(({ path, bytes }) => bytes && SE_ONLY.test(path));
  return other && shown('skyrim-se', other);
}
