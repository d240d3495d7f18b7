import { zipOf } from '../support/archives.ts';
import { field, group, pluginHeader, record, type PluginOptions } from '../support/plugin-builder.ts';
import type { Answer } from './capped-server.ts';

type Ask = (route: string, body: Buffer, type: string) => Promise<Answer>;

export const pluginOf = (records: Buffer[], options: PluginOptions = {}) =>
  Buffer.concat([pluginHeader(options), group('MISC', records)]);

/** One record that has this field so many times. */
export const repeating = (type: string, fieldType: string, content: Buffer | string, count: number) =>
  record(type, 0x800, Array(count).fill(field(fieldType, content)), 0, 131);

/** `read`, or the limit that the reading stopped at. */
export async function readingOf(ask: Ask, plugin: Buffer) {
  const { verdict, body } = await ask(
    'POST /validate',
    await zipOf({ 'A.esp': plugin }, { compress: false }),
    'application/zip',
  );
  if (verdict !== '200') return verdict;
  const [damage] = body.diagnostics.filter(({ code }) => /^plugin-(too-large|corrupt|other-game)$/.test(code));
  if (!damage) return 'read';
  return damage.code === 'plugin-too-large' ? /more than (.*)\. It counts/.exec(damage.message)![1] : damage.message;
}
