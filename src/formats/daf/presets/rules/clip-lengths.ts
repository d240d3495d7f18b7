import type { BehaviorNames } from '../../../../core/behavior/names.ts';
import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import type { Step } from '../../config.ts';
import type { PresetDocument } from '../document.ts';
import { PRESET_RULES } from '../rule-table.ts';

/** Authors cut a clip a little short, or wait a little longer, on purpose. A duration must be off by both of these. */
const MOST_FACTOR = 1.5;
const MOST_MILLISECONDS = 250;

/** A fixed duration should be about as long as the clip that its event plays. */
export function checkClipLengths(
  { durations }: PresetDocument,
  steps: readonly Step[],
  names: BehaviorNames,
  reporter: Reporter,
): void {
  const written = new Set<string>();
  for (const [position, { animation, variables, duration }] of steps.entries()) {
    for (const { name, access } of variables?.loaded.graphUses ?? [])
      if (access === 'write') written.add(name.toLowerCase());
    if (typeof duration !== 'number' || duration === 0) continue;
    const clip = names.clipOf(animation);
    // The preset sets the clip's speed or crop itself.
    if (!clip || clip.variables.some((name) => written.has(name.toLowerCase()))) continue;
    const length = Math.round(clip.seconds * 1000);
    const [shorter, longer] = [Math.min(duration, length), Math.max(duration, length)];
    if (longer <= shorter * MOST_FACTOR || longer - shorter <= MOST_MILLISECONDS) continue;
    const unless =
      clip.variables.length > 0 ? `, unless something changes ${listOf(clip.variables.map(quote), 'or')}` : '';
    const message = `The duration is ${duration} ms, but the clip that ${quote(animation)} plays lasts ${length} ms${unless}.`;
    const hint = `Write ${length}, unless this is meant, or a replacer swaps ${quote(clip.path)}.`;
    reporter.add(PRESET_RULES['daf-preset-clip-length'], durations[position]!, message, hint);
  }
}
