import { quote } from '../../../core/diagnostics/wording.ts';
import { RULES } from '../rules.ts';
import { isInt32, type Keys } from './keys.ts';

/** The newest release whose conditions and functions are known. */
const KNOWN_VERSION = [3, 0, 2, 0];

export interface Availability {
  /** The add-on or newer OAR that it needs. */
  readonly needs: string | undefined;
  readonly essential: number;
}

/** The keys by which a condition or function says what must be installed. */
export function readAvailability(keys: Keys): Availability {
  const { reporter } = keys;
  const plugin = keys.get('requiredPlugin', 'string');
  if (plugin && /\.(?:es[pml]|dll)$/i.test(plugin.value)) {
    const message = `${quote(plugin.value)} is a file's name, which no DLL registers under, so this is probably unavailable.`;
    reporter.add(RULES['oar-required-plugin-file'], plugin, message);
  }
  const written = keys.get('requiredVersion', 'string');
  const wellFormed = !written || /^(?:\d+(?:\.\d+){0,3})?$/.test(written.value);
  if (!wellFormed) {
    reporter.add(
      RULES['oar-requirement-malformed'],
      written,
      `${quote(written.value)} is no version to OAR, and probably crashes the game.`,
    );
  }
  const parts = wellFormed ? (written?.value.split('.').map(Number) ?? []) : [];
  const version = KNOWN_VERSION.map((_, place) => parts[place] ?? 0);
  const difference = version.map((part, place) => part - KNOWN_VERSION[place]!).find((part) => part !== 0) ?? 0;
  const spelled = version.join('.').replace(/(?:\.0){1,2}$/, '');
  const needs = plugin?.value
    ? `${plugin.value}${spelled === '0.0' ? '' : ` ${spelled}`}`
    : difference > 0
      ? `OAR ${spelled}`
      : undefined;

  const given = keys.get('essential', 'number');
  const essential = given && isInt32(given) ? given.value : 0;
  if (given && (!isInt32(given) || essential < 0 || essential > 2)) {
    const message = `"essential" must be 0, 1 or 2. OAR reads this as ${essential === 0 ? 0 : 2}.`;
    reporter.add(RULES['oar-requirement-malformed'], given, message, 'Write 0, 1 or 2, with no decimal point.');
  }
  return { needs, essential: essential === 0 || essential === 1 ? essential : 2 };
}
