import { deflateSync } from 'node:zlib';
import { field, groupHeader, pluginHeader, record, u32 } from '../test/support/plugin-builder.ts';
import { seededRandom } from './harness.ts';

const RECORDS_PER_GROUP = 1000;
const FIRST_ID = 0x800;

export const editorIdAt = (position: number): string => `Generated${position.toString(36).padStart(6, '0')}`;

/** FormIDs are scattered, as in a real master, so that the index has to sort them. */
export const localIdAt = (position: number): number => FIRST_ID + ((position * 7919) % 1_000_003);

/**
 * A master of about 280 bytes a record, a group at a time. Every record has an EditorID. Six in ten are references,
 * three are weapons with keywords, and one is compressed.
 */
export function* largePlugin(records: number): Iterable<Buffer> {
  const random = seededRandom(1);
  const filler = field('DATA', Buffer.from(Array.from({ length: 216 }, () => random() * 256)));
  const groups = Math.ceil(records / RECORDS_PER_GROUP);
  yield pluginHeader({ master: true, count: records + groups });
  const recordAt = (position: number): Buffer => {
    const [id, name] = [localIdAt(position), field('EDID', editorIdAt(position))];
    if (position % 10 < 6) return record('REFR', id, [name, field('NAME', u32(localIdAt(6))), filler]);
    if (position % 10 < 9) return record('WEAP', id, [name, field('KWDA', u32(FIRST_ID, id, id + 1)), filler]);
    const fields = Buffer.concat([name, filler, field('VNML', Buffer.alloc(1000))]);
    const packed = record('NPC_', id, [u32(fields.length), deflateSync(fields, { level: 1 })]);
    packed.writeUInt32LE(0x40000, 8);
    return packed;
  };
  for (let first = 0; first < records; first += RECORDS_PER_GROUP) {
    const length = Math.min(RECORDS_PER_GROUP, records - first);
    const content = Buffer.concat(Array.from({ length }, (_, at) => recordAt(first + at)));
    yield groupHeader('CELL', content.length);
    yield content;
  }
}
