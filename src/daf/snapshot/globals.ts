import { quote } from '../../diagnostics/wording.ts';
import type { FormIdentifier } from '../../forms/identifier.ts';
import { shortestFloat32 } from '../../json/float32.ts';
import type { FormProbe } from './probes.ts';
import { positionOfForm, type World } from './world.ts';

/** Not yet rounded to 32 bits. NaN if it is not known. */
export function globalValue(world: World, probe: FormProbe): number {
  const position = positionOfForm(world, world.globalLayout, probe);
  return position < 0 ? unlistedGlobal(world, probe.form) : world.snapshot.globals![position]!.value;
}

function unlistedGlobal(world: World, form: FormIdentifier): number {
  world.assumeUnlisted(form, world.globalLayout);
  const record = world.recordOf(form);
  const starting = record?.globalValue;
  const usable = record !== undefined && starting !== undefined && Number.isFinite(starting);
  if (usable && world.snapshot.globalsFromPlugins) {
    world.credit('global', record, `has its starting value, ${shortestFloat32(starting)}`);
    return starting;
  }
  return world.lack(`global ${world.catalog.keyOf(form)}`, () => ({
    pointer: '/globals/-',
    example: { form: form.text, value: usable ? shortestFloat32(starting) : 1 },
    message:
      `Give the value of the Global ${quote(form.text)}` +
      (usable ? `, or set globalsFromPlugins to use its starting value in ${record.plugin}.` : '.'),
  }));
}
