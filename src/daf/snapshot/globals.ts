import { quote } from '../../diagnostics/wording.ts';
import type { FormIdentifier } from '../../forms/identifier.ts';
import { shortestFloat32 } from '../../json/float32.ts';
import type { FormProbe } from './probes.ts';
import type { World } from './world.ts';

/** NaN if it is not known. */
export function globalValue(world: World, probe: FormProbe): number {
  const { globals } = world.snapshot;
  if (globals !== undefined) {
    const layout = (world.globalLayout ??= world.layouts.ofForms(globals));
    const position = world.layouts.findForm(layout, probe);
    if (position >= 0) {
      if (probe.linked) world.creditLink(probe.form);
      return Math.fround(globals[position]!.value);
    }
    world.assumeUnlisted(probe.form, layout);
  }
  return unlistedGlobal(world, probe.form);
}

function unlistedGlobal(world: World, form: FormIdentifier): number {
  const record = world.recordOf(form);
  const starting = record?.globalValue;
  const usable = record !== undefined && starting !== undefined && Number.isFinite(starting);
  if (usable && world.snapshot.globalsFromPlugins) {
    world.credit('global', record, `has its starting value, ${shortestFloat32(starting)}`);
    return Math.fround(starting);
  }
  return world.lack(`global ${world.catalog.keyOf(form)}`, () => ({
    pointer: '/globals/-',
    example: { form: form.text, value: usable ? shortestFloat32(starting) : 1 },
    message:
      `Give the value of the Global ${quote(form.text)}` +
      (usable ? `, or set globalsFromPlugins to use its starting value in ${record.plugin}.` : '.'),
  }));
}
