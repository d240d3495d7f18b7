import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { onTestFinished } from 'vitest';
import yazl from 'yazl';
import { bytesOf, type Contents } from './files.ts';

/** A folder with these files, removed when the test ends. */
export function folderOf(contents: Contents = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytesOf(content));
  }
  return folder;
}

export function under(folder: string, contents: Contents) {
  return Object.fromEntries(Object.entries(contents).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function zipOf(contents: Contents, options: { compress?: boolean; mode?: number } = {}) {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(contents)) zip.addBuffer(bytesOf(content), path, options);
  zip.end();
  return buffer(zip.outputStream);
}

/** Made by 7-Zip itself, with its own switches, such as `-tzip` or `-pSecret`. */
export async function sevenZipOf(contents: Contents, ...switches: string[]) {
  const sevenZip = await createRequire(import.meta.url)('7z-wasm')({ print() {} });
  for (const [path, content] of Object.entries(contents)) {
    sevenZip.FS.mkdirTree(dirname(`/in/${path}`));
    sevenZip.FS.writeFile(`/in/${path}`, bytesOf(content));
  }
  sevenZip.FS.chdir('/in');
  sevenZip.callMain(['a', ...switches, '/out.archive', '*']);
  return Buffer.from(sevenZip.FS.readFile('/out.archive'));
}

/** A RAR 5 archive whose files are stored without compression. */
export function rarOf(contents: Contents) {
  const vint = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...vint(value >>> 7)]);
  const checksum = (bytes: Uint8Array) => [...new Uint8Array(Uint32Array.of(crc32(bytes)).buffer)];
  const header = (...fields: number[]) => {
    const sized = Buffer.from([...vint(fields.length), ...fields]);
    return Buffer.from([...checksum(sized), ...sized]);
  };
  const files = Object.entries(contents).flatMap(([path, content]) => {
    const [data, name] = [bytesOf(content), Buffer.from(path)];
    const size = vint(data.length);
    return [header(2, 2, ...size, 4, ...size, 0x20, ...checksum(data), 0, 0, ...vint(name.length), ...name), data];
  });
  return Buffer.concat([Buffer.from('Rar!\x1a\x07\x01\x00', 'latin1'), header(1, 0, 0), ...files, header(5, 0, 0)]);
}

/** The same in the older RAR 4 format, for names in ASCII. */
export function oldRarOf(contents: Contents) {
  const little = (value: number, size: number) => Array.from({ length: size }, (_, at) => (value >>> (8 * at)) & 255);
  const header = (type: number, flags: number, ...fields: number[]) => {
    const body = Buffer.from([type, ...little(flags, 2), ...little(fields.length + 7, 2), ...fields]);
    return Buffer.from([...little(crc32(body), 2), ...body]);
  };
  const files = Object.entries(contents).flatMap(([path, content]) => {
    const [data, name] = [bytesOf(content), Buffer.from(path.replaceAll('/', '\\'))];
    const sizes = [...little(data.length, 4), ...little(data.length, 4)];
    const facts = [2, ...little(crc32(data), 4), 0, 0, 0x21, 0x28, 20, 0x30, ...little(name.length, 2), 0x20, 0, 0, 0];
    return [header(0x74, 0x8000, ...sizes, ...facts, ...name), data];
  });
  return Buffer.concat([Buffer.from('Rar!\x1a\x07\x00'), header(0x73, 0, 0, 0, 0, 0, 0, 0), ...files, header(0x7b, 0)]);
}

/** Replaces bytes by as many others, wherever they occur. */
export function patched(archive: Buffer, from: string, to: string) {
  return Buffer.from(archive.toString('latin1').replaceAll(from, to), 'latin1');
}
