import '../../../src/formats/index.ts';
import { validate } from '../../../src/core/check/validate.ts';
import { listNames } from '../../../src/formats/behaviors/answers.ts';
import { DAF, setOf, type Contents } from '../../support/files.ts';

export const PRESET = `${DAF}/animData/M/p.json`;
export const VARIABLES = `${DAF}/varData/M/f.json`;
export const INJECTOR = 'SKSE/Plugins/BehaviorDataInjector/Wave_BDI.json';

export const diagnosticsOf = (files: Contents) => validate(setOf(files)).diagnostics;
export const codesOf = (files: Contents) => diagnosticsOf(files).map(({ code }) => code);

export const injected = (name: string, type = 'kEvent', value?: unknown, projectPath = 'Actors') => ({
  projectPath,
  type,
  name,
  value,
});

/** A preset that sends an event, and writes variables with these types. */
export function dafMod(event: string, writes: Record<string, number> = {}, preset: object = {}) {
  const definitions = Object.entries(writes).map(([name, type]) => [name, { value: 1, type }]);
  return {
    [PRESET]: { events: [6], animations: [event], ...(definitions.length > 0 && { variables: ['f'] }), ...preset },
    ...(definitions.length > 0 && { [VARIABLES]: Object.fromEntries(definitions) }),
  };
}

/** The names that the files define, a variable as `name:type`. */
export function definedIn(files: Contents, loadOrder?: string[]) {
  const { events, variables, complete } = listNames(setOf(files, loadOrder), {});
  const own = ({ definedBy }: { definedBy: unknown[] }) => definedBy.length > 0;
  return {
    complete,
    names: [
      ...events.filter(own).map(({ name }) => name),
      ...variables.filter(own).map(({ name, type }) => `${name}:${type}`),
    ],
  };
}
