const MAGIC = 0x184d2204;
const [HAS_DICTIONARY, HAS_SIZE, HAS_BLOCK_CHECKSUMS] = [0x01, 0x08, 0x10];
const STORED = 0x80000000;
const MIN_MATCH = 4;

/** Unpacks an LZ4 frame. Undefined unless it is whole, and gives exactly `size` bytes. */
export function inflateLz4(frame: Buffer, size: number): Buffer | undefined {
  if (frame.length < 7 || frame.readUInt32LE(0) !== MAGIC) return undefined;
  const flags = frame[4]!;
  const output = Buffer.allocUnsafe(size);
  let written = 0;
  let at = 7 + (flags & HAS_SIZE ? 8 : 0) + (flags & HAS_DICTIONARY ? 4 : 0);
  while (at + 4 <= frame.length) {
    const header = frame.readUInt32LE(at);
    if (header === 0) return written === size ? output : undefined;
    const end = at + 4 + (header % STORED);
    if (end > frame.length) return undefined;
    const block = frame.subarray(at + 4, end);
    if (header < STORED) written = inflateBlock(block, output, written);
    else written = written + block.length > size ? -1 : written + block.copy(output, written);
    if (written < 0) return undefined;
    at = end + (flags & HAS_BLOCK_CHECKSUMS ? 4 : 0);
  }
  return undefined;
}

/** How much of `output` is filled afterwards, or -1. */
function inflateBlock(block: Buffer, output: Buffer, filled: number): number {
  let written = filled;
  let at = 0;
  const lengthFrom = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255 && at < block.length; length += more) more = block[at++]!;
    return length;
  };
  while (at < block.length) {
    const token = block[at++]!;
    const literals = lengthFrom(token >> 4);
    if (at + literals > block.length || written + literals > output.length) return -1;
    for (const end = at + literals; at < end;) output[written++] = block[at++]!;
    if (at === block.length) break;
    if (at + 2 > block.length) return -1;
    const distance = block.readUInt16LE(at);
    at += 2;
    const end = written + lengthFrom(token & 15) + MIN_MATCH;
    if (distance === 0 || distance > written || end > output.length) return -1;
    // Byte by byte, since a copy may overlap itself.
    for (; written < end; written++) output[written] = output[written - distance]!;
  }
  return written;
}
