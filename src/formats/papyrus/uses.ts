import type { ConfigSet } from '../../core/config-set.ts';
import type { Use, UseKind } from '../../core/forms/use.ts';
import { animationCallsIn } from './checks/animations.ts';
import { callsTo, type PlacedCall } from './checks/calls.ts';
import { constantsOf } from './checks/constants.ts';
import { formsNamedIn } from './checks/forms.ts';
import { textOf } from './source.ts';

function useOf({ file, call }: PlacedCall, kind: UseKind, text: string, role: string, key = text.toLowerCase()): Use {
  return { kind, key, text, role, path: file.path, mod: file.mod, ...textOf(file).lines.rangeOf(call) };
}

export function* scriptUses(set: ConfigSet): Iterable<Use> {
  for (const named of formsNamedIn(set)) {
    const { text, key, plugin } = named.form;
    yield useOf(named, 'form', text, 'GetFormFromFile', key);
    yield useOf(named, 'plugin', plugin, 'GetFormFromFile');
  }
  for (const placed of callsTo(set, /^game\.(?:getformfromfile|getmodbyname|isplugininstalled)$/)) {
    const { known, args } = placed.call;
    const isLookUp = known.name === 'game.getformfromfile';
    const plugin = constantsOf(set).text(args.at(-1));
    if (!plugin || (isLookUp && constantsOf(set).int(args[0]) !== undefined)) continue;
    yield useOf(placed, 'plugin', plugin, isLookUp ? 'GetFormFromFile' : 'tests for it');
  }
  for (const found of animationCallsIn(set)) {
    yield useOf(found, found.kind === 'event' ? 'animation-event' : 'graph-variable', found.name, found.verb.role);
  }
}
