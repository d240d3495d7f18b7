import assert from 'node:assert/strict';
import { distributionOf } from '../src/core/catalog.ts';
import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile, type ModFile } from '../src/core/files/mod-file.ts';
import { pluginCatalogOf } from '../src/formats/plugins/provides.ts';
import { filesOf } from '../test/support/files.ts';
import { field, group, pluginHeader, record, u32 } from '../test/support/plugin-builder.ts';
import { armor, named, weapon } from '../test/support/record-fields.ts';
import { medianRatio, median, samplesOf, type Benchmark } from './harness.ts';

const ITEMS_PER_LINE = 10;
const LINES_PER_FILE = 500;
const COMMON = 0x800;
const FIRST_KEYWORD = 0x1000;
const FIRST_ITEM = 0x10000;

const tag = (family: number): string => `${family.toString(36).padStart(3, '0')}q`;
const isWeapon = (family: number): boolean => family % 20 < 10;

/** Items come in families of ten. Each family has a keyword, a word in its names, a folder of models and a weight. */
function pluginOf(families: number): ModFile {
  const keywords = [record('KYWD', COMMON, [field('EDID', 'Common')])];
  const items: Record<'WEAP' | 'ARMO', Buffer[]> = { WEAP: [], ARMO: [] };
  for (let family = 0; family < families; family++) {
    keywords.push(record('KYWD', FIRST_KEYWORD + family, [field('EDID', `Family${tag(family)}`)]));
    const type = isWeapon(family) ? 'WEAP' : 'ARMO';
    for (let member = 0; member < ITEMS_PER_LINE; member++) {
      const fields = [
        field('EDID', `Item${tag(family)}${member}`),
        named(`Fine z${tag(family)} Piece ${member}`),
        field('MODL', `Gear\\m${tag(family)}\\Piece.nif`),
        field('KWDA', u32(COMMON, FIRST_KEYWORD + family)),
        ...(type === 'WEAP' ? weapon({ weight: family, damage: member }) : armor({ weight: family, rating: member })),
      ];
      items[type].push(record(type, FIRST_ITEM + family * ITEMS_PER_LINE + member, fields));
    }
  }
  const groups = [group('KYWD', keywords), group('WEAP', items.WEAP), group('ARMO', items.ARMO)];
  return filesOf({ 'Gear.esp': Buffer.concat([pluginHeader({}), ...groups]) })[0]!;
}

/** Ten kinds of filter, each with how many items it gives its keyword to. */
function filterOf(family: number): [filter: string, receivers: number] {
  const own = tag(family);
  const kinds: [string, number][] = [
    [`Family${own}`, 10],
    [`*z${own}`, 10],
    [`Item${own}0,Item${own}1,Item${own}2,NoSuchItem${own}`, 3],
    [`Fine z${own} Piece 4`, 1],
    [`0x${(FIRST_ITEM + family * ITEMS_PER_LINE).toString(16)}~Gear.esp`, 1],
    [`Common+*z${own},-*Piece 9`, 9],
    [`Given${tag(family - 1)},-Item${tag(family - 1)}0`, 8],
    [`NONE|W(${family})`, 10],
    [isWeapon(family) ? `gear/m${own}/piece.nif` : `*Item${own}`, 10],
    [`Common,*Family${own}|NONE|50`, 10],
  ];
  return kinds[family % kinds.length]!;
}

let generation = 0;

/** In processor time, from unread files to every item's keywords. No content repeats, so that no cache helps. */
function distribute(plugin: ModFile, families: number): number {
  const files = [plugin];
  let expected = 0;
  for (let first = 0; first < families; first += LINES_PER_FILE) {
    const lines = [`; ${generation++}`, `ExclusiveGroup = G${first}|Given${tag(first)},Given${tag(first + 1)}`];
    for (let family = first; family < first + LINES_PER_FILE; family++) {
      const [filter, receivers] = filterOf(family);
      lines.push(`Keyword = Given${tag(family)}|${isWeapon(family) ? 'Weapon' : 'Armor'}|${filter}`);
      expected += receivers;
    }
    files.push(storedFile(`Part${first}_KID.ini`, Buffer.from(lines.join('\n'))));
  }
  const set = new ConfigSet([{ mod: null, files }]);
  const start = process.cpuUsage();
  const distribution = distributionOf(set);
  let given = 0;
  for (const item of pluginCatalogOf(set).records(['WEAP', 'ARMO'])) given += distribution.keywordsOf(item).length;
  const { user, system } = process.cpuUsage(start);
  assert.equal(given, expected);
  return (user + system) / 1000;
}

const benchmark: Benchmark = async () => {
  const [few, many] = [pluginOf(1000), pluginOf(10_000)];
  const { small, large } = await samplesOf(
    { small: () => distribute(few, 1000), large: () => distribute(many, 10_000) },
    3,
  );
  return [
    {
      name: 'Distributing ten times the lines over ten times the items',
      ratio: medianRatio(large, small),
      target: { atMost: 15 },
      detail: `10,000 lines over 100,000 items: ${median(large).toFixed(0)} ms. A tenth of each: ${median(small).toFixed(0)} ms.`,
    },
  ];
};

export default benchmark;
