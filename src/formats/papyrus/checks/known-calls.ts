// The calls that the checks understand, whichever way a script spells them.
import { functionNamed, plainSpelling, pluginNameOf, type JcFunction } from '../../jcontainers/provides.ts';
import type { Call, Script, Word } from '../syntax/tree.ts';

export interface Known {
  /** In lower case: `jvalue.retain`, `game.getformfromfile`, or for a function of an object its name alone. */
  readonly name: string;
  /** The names that each parameter goes by, in lower case. */
  readonly parameters: readonly (readonly string[])[];
  readonly entry?: JcFunction;
  /** For a domain's spelling: the scripts that it may come from. */
  readonly domains?: readonly Word[];
}

const GAME_FUNCTIONS = new Map(
  Object.entries({
    'game.getformfromfile': 'aiformid asfilename',
    'game.getmodbyname': 'name',
    'game.isplugininstalled': 'name',
    'game.getplayer': '',
    'debug.sendanimationevent': 'arref aseventname',
    registerforanimationevent: 'aksender aseventname',
    unregisterforanimationevent: 'aksender aseventname',
    getanimationvariablebool: 'arvariablename',
    getanimationvariableint: 'arvariablename',
    getanimationvariablefloat: 'arvariablename',
    setanimationvariablebool: 'arvariablename abnewvalue',
    setanimationvariableint: 'arvariablename ainewvalue',
    setanimationvariablefloat: 'arvariablename afnewvalue',
  }).map(([name, parameters]): [string, Known] => [
    name,
    { name, parameters: parameters.split(' ').map((key) => [key]) },
  ]),
);

/** A text without any of these has no such call, and need not be parsed to find that out. */
export const MAY_HAVE_KNOWN_CALL =
  /J(?:Value|Array|Map|IntMap|FormMap|DB|FormDB|Containers)|GetFormFromFile|GetModByName|IsPluginInstalled|Animation(?:Event|Variable)/i;

const knownByEntry = new Map<JcFunction, Known>();

export function knownFor(entry: JcFunction): Known {
  let known = knownByEntry.get(entry);
  if (!known) {
    const parameters = entry.parameters.map(({ name }) => [
      pluginNameOf(entry, name).toLowerCase(),
      name.toLowerCase(),
    ]);
    knownByEntry.set(entry, (known = { name: entry.name.toLowerCase(), parameters, entry }));
  }
  return known;
}

/** @param qualifier What stands before the dot, if that is the name of a script. */
export function recognise(script: Script, { target, name }: Call, qualifier: Word | undefined): Known | undefined {
  if (target && !qualifier) return GAME_FUNCTIONS.get(name.key);
  const own = target ? undefined : script.states.get('')!.get(name.key);
  if (own?.body) return undefined;
  const scripts = qualifier ? [qualifier] : own ? [script.name] : script.imports;
  for (const { key } of scripts) {
    const entry = functionNamed(`${key}.${name.key}`);
    const known = entry ? knownFor(entry) : GAME_FUNCTIONS.get(`${key}.${name.key}`);
    if (known) return known;
  }
  const inDomain = scripts.length > 0 ? functionNamed(plainSpelling(name.key) ?? '') : undefined;
  return inDomain ? { ...knownFor(inDomain), domains: scripts } : GAME_FUNCTIONS.get(name.key);
}

/** The position of the parameter that an argument goes to, or -1. */
export function positionOf({ parameters }: Known, name: Word | undefined, index: number): number {
  return name ? parameters.findIndex((names) => names.includes(name.key)) : index;
}
