import type { Game } from '../calls/game.ts';
import type { Chunk } from './engine.ts';
import { chunkOf } from './source.ts';
import { LUA_FOLDER } from './syntax.ts';

/** The code of the source's module `a.b`, or why it cannot be loaded. Undefined if there is no such module. */
export function moduleChunk(
  { files, notes, budget }: Game,
  name: string,
  byGlobal: boolean,
): Chunk | string | undefined {
  const base = `${LUA_FOLDER}/${name.replaceAll('.', '/')}`;
  const inFolder = files.tree.get(`${base}/init.lua`);
  const file = inFolder ?? files.tree.get(`${base}.lua`);
  if (!file?.bytes) return undefined;
  if (byGlobal && !inFolder) {
    notes.pluginDiffers(
      `For the global ${name}, the plugin loads only ${name}/init.lua. Move the file, or use jrequire.`,
    );
  }
  budget.spend(file.bytes.length);
  return chunkOf(file.path.slice(LUA_FOLDER.length + 1), file.bytes, notes);
}
