import { tooMany, Unreadable } from './damage.ts';
import { signature, type Fields } from './fields.ts';
import { MAX_MASTERS } from './limits.ts';
import type { RecordHeader } from './record-stream.ts';

export type PluginGame = 'skyrim' | 'fallout4';

/** What the `TES4` record says. A file's extension can add to its flags. */
export interface PluginHeader {
  readonly game: PluginGame;
  readonly version: number;
  readonly formVersion: number;
  readonly master: boolean;
  readonly light: boolean;
  readonly localized: boolean;
  /** Records plus groups, as the file claims. */
  readonly count: number;
  readonly author: string;
  readonly description: string;
  readonly masters: readonly string[];
}

const VERSIONS: readonly (readonly [number, PluginGame])[] = [
  [0.94, 'skyrim'],
  [1.7, 'skyrim'],
  [1.71, 'skyrim'],
  [0.95, 'fallout4'],
  [1, 'fallout4'],
];

const [HEDR, CNAM, SNAM, MAST] = ['HEDR', 'CNAM', 'SNAM', 'MAST'].map(signature);

export function readHeader({ flags, formVersion }: RecordHeader, fields: Fields): PluginHeader {
  let written: number | undefined;
  let [count, author, description] = [0, '', ''];
  const masters: string[] = [];
  while (fields.next()) {
    if (fields.type === HEDR && fields.size >= 4)
      [written, count] = [fields.bytes.readFloatLE(fields.start), fields.u32(4)];
    else if (fields.type === CNAM) author = fields.text();
    else if (fields.type === SNAM) description = fields.text();
    else if (fields.type === MAST && masters.push(fields.text()) > MAX_MASTERS) throw tooMany(MAX_MASTERS, 'masters');
  }
  if (written === undefined) throw new Unreadable('corrupt', 'the HEDR field, which gives the version, is missing');
  const known = VERSIONS.find(([version]) => Math.fround(version) === written);
  if (!known) throw new Unreadable('other-game', `its header version is ${Number(written.toPrecision(6))}`);
  const [version, game] = known;
  const [master, localized, light] = [(flags & 0x1) !== 0, (flags & 0x80) !== 0, (flags & 0x200) !== 0];
  return { game, version, formVersion, master, light, localized, count, author, description, masters };
}
