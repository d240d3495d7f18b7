import { spliced } from '../../../analysis/competitions/splice.ts';
import { conditionsAsJson } from '../conditions/write-json.ts';
import type { Submod } from '../model.ts';

/** A `user.json` replaces its config whole, so it is the deciding file's own bytes, or a DAR folder's conditions in JSON. */
export function userConfigOf(submod: Submod, priority: number): { path: string; bytes: Uint8Array } {
  const { file, folder, prioritySpan, conditions } = submod;
  const path = file && /\/user\.json$/i.test(file.path) ? file.path : `${folder}/user.json`;
  if (file && prioritySpan) return { path, bytes: spliced(file.bytes, prioritySpan, String(priority)) };
  const config = { priority, conditions: conditionsAsJson(conditions.map(({ condition }) => condition)) };
  return { path, bytes: Buffer.from(`${JSON.stringify(config, null, 4)}\n`) };
}
