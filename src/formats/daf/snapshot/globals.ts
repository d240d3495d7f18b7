import { quote } from '../../../core/diagnostics/wording.ts';
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { FormProbe } from './probes.ts';
import { positionOfForm, type World } from './world.ts';

/** Not yet rounded to 32 bits. NaN if it is not known. */
export function globalValue(world: World, probe: FormProbe): number {
  const position = positionOfForm(world, world.globalLayout, probe);
  const listed = position < 0 ? undefined : world.snapshot.globals![position]!.value;
  return listed ?? valueNotGiven(world, probe.form, position);
}

function valueNotGiven(world: World, form: FormIdentifier, position: number): number {
  if (position < 0) world.assumeUnlisted(form, world.globalLayout);
  const record = world.recordOf(form);
  const starting = record?.globalValue;
  const usable = record !== undefined && starting !== undefined && Number.isFinite(starting);
  if (usable && world.snapshot.globalsFromPlugins) {
    world.credit('global', record, `has its starting value, ${shortestFloat32(starting)}`);
    return starting;
  }
  const value = usable ? shortestFloat32(starting) : 1;
  return world.lack(`global ${world.catalog.keyOf(form)}`, () => ({
    pointer: `/globals/${position < 0 ? '-' : `${position}/value`}`,
    example: position < 0 ? { form: form.text, value } : value,
    message:
      `Give the value of the Global ${quote(form.text)}` +
      (usable ? `, or set globalsFromPlugins to use its starting value in ${record.plugin}.` : '.'),
  }));
}
