// Written by hand, out of one repeated piece: a packer would take minutes over so many entries, or so much content.
import { createHash } from 'node:crypto';
import { constants, crc32, deflateRawSync } from 'node:zlib';
import { sevenZipOf } from '../support/archives.ts';
import { u32 } from '../support/plugin-builder.ts';
import { MIB } from './capped-server.ts';

/** The same each time, and beyond any packer. */
export const noise = (bytes: number) => createHash('shake128', { outputLength: bytes }).digest();

/** A mebibyte that packs to about this many bytes. */
export const packingTo = (bytes: number) => Buffer.concat([noise(bytes)], MIB);

/** A zip in chunks, whose entries each hold `mebibyte` this many times. */
export function zipOfRepeats(count: number, nameOf: (index: number) => string, repeats: number, mebibyte: Buffer) {
  const block = deflateRawSync(mebibyte, { finishFlush: constants.Z_FULL_FLUSH });
  const data = [...Array(repeats).fill(block), deflateRawSync('')];
  const packedSize = data.reduce((sum, { length }) => sum + length, 0);
  const checksum = Array.from({ length: repeats }).reduce((sum: number) => crc32(mebibyte, sum), 0);
  const [entries, directory]: [Buffer[], Buffer[]] = [[], []];
  let [offset, directorySize] = [0, 0];
  for (let index = 0; index < count; index++) {
    const name = Buffer.from(nameOf(index));
    const shared = Buffer.from([20, 0, 0, 0, 8, 0, ...u32(0, checksum, packedSize, repeats * MIB, name.length)]);
    entries.push(u32(0x04034b50), shared, name, ...data);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), shared, Buffer.alloc(10), u32(offset), name);
    offset += 30 + name.length + packedSize;
    directorySize += 46 + name.length;
  }
  const zip64End = u32(0x06064b50, 44, 0, 0x2d002d, 0, 0, count, 0, count, 0, directorySize, 0, offset, 0);
  const end = u32(0x07064b50, 0, offset + directorySize, 0, 1, 0x06054b50, 0, -1, -1, -1);
  return [...entries, Buffer.concat(directory), zip64End, end, Buffer.alloc(2)];
}

export function zipOfZeros(count: number, nameOf: (index: number) => string, mebibytes = 0) {
  return Buffer.concat(zipOfRepeats(count, nameOf, mebibytes, Buffer.alloc(MIB)));
}

/** A 7z of one texture, packed with LZMA2 and a dictionary of `2 ** dictionaryBits` bytes. */
export async function sevenZipOfRepeats(mebibytes: number, dictionaryBits: number) {
  const sample = await sevenZipOf({ 'a.dds': packingTo(8192) }, '-m0=lzma2', '-mhc=off');
  // Without its end mark, an LZMA2 stream can be followed by another.
  const block = sample.subarray(32, 32 + sample.readUInt32LE(12) - 1);
  const packed = Buffer.concat([...Array(mebibytes).fill(block), Buffer.of(0)]);
  const number = (value: number) => [0xff, ...u32(value % 2 ** 32, Math.floor(value / 2 ** 32))];
  const name = [0, ...Buffer.from('Textures/a.dds\0', 'utf16le')];
  const packInfo = [0x06, 0, 1, 0x09, ...number(packed.length), 0];
  const coders = [0x07, 0x0b, 1, 0, 1, 0x21, 0x21, 1, 2 * (dictionaryBits - 12), 0x0c, ...number(mebibytes * MIB), 0];
  const header = Buffer.from([
    0x01,
    0x04,
    ...packInfo,
    ...coders,
    0x08,
    0,
    0,
    0x05,
    1,
    0x11,
    name.length,
    ...name,
    0,
    0,
  ]);
  const start = u32(packed.length, 0, header.length, 0, crc32(header));
  return Buffer.concat([sample.subarray(0, 8), u32(crc32(start)), start, packed, header]);
}
