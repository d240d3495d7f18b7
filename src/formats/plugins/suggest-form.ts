import { closest } from '../../core/diagnostics/suggest.ts';
import { isLive, type LoadedPlugin, type Origin, type Version } from './origin.ts';

const MAX_COMPARED_NAMES = 20_000;
/** A FormID this near to the written one may be meant, even with two digits wrong. */
const NEARBY = 0xff;
const HEX_DIGITS = [...'0123456789abcdef'];

function fits(version: Version | undefined, types: readonly string[] | undefined): boolean {
  return (
    version !== undefined && (!types || types.includes(version.plugin.index.typeAt(version.row))) && isLive(version)
  );
}

export function suggestEditorId(
  plugins: readonly LoadedPlugin[],
  written: string,
  types: readonly string[] | undefined,
): string | undefined {
  const folded = written.toLowerCase();
  const names: string[] = [];
  // Mods load after the game's masters, and their names are the ones that people mistype.
  for (const plugin of plugins.toReversed()) {
    const { index } = plugin;
    if (types && !index.summary.types.some(([type]) => types.includes(type))) continue;
    for (const position of index.names.resembling(folded)) {
      if (names.length === MAX_COMPARED_NAMES) break;
      if (fits({ plugin, row: index.nameRows[position]! }, types)) names.push(index.names.at(position));
    }
  }
  return closest(written, names);
}

/** One slip in the number; or else the right number in the wrong plugin; or else a near record of the right type. */
export function suggestFormId(
  plugins: readonly LoadedPlugin[],
  origin: Origin | undefined,
  id: number,
  types: readonly string[] | undefined,
): string | undefined {
  const nearest = (ids: number[]): string | undefined => {
    ids.sort((a, b) => Math.abs(a - id) - Math.abs(b - id));
    const found = ids.find(
      (other) => other !== id && other > 0 && other <= 0xffffff && fits(origin?.winner(other), types),
    );
    return found === undefined ? undefined : origin?.spell(found);
  };
  const elsewhere = (): string | undefined =>
    plugins
      .map(({ slots }) => slots.at(-1)!)
      .findLast((other) => other !== origin && fits(other.winner(id), types))
      ?.spell(id);
  if (!origin?.own) return undefined;
  return (
    nearest(slipsOf(id)) ??
    (types && (elsewhere() ?? nearest(Array.from({ length: NEARBY * 2 + 1 }, (_, step) => id - NEARBY + step))))
  );
}

/** The numbers that one wrong, missing, extra or swapped hex digit makes. */
function slipsOf(id: number): number[] {
  const digits = id.toString(16);
  const slips: string[] = [];
  for (let at = 0; at <= digits.length; at++) {
    const [before, after] = [digits.slice(0, at), digits.slice(at + 1)];
    slips.push(before + after, before + after.charAt(0) + digits.charAt(at) + after.slice(1));
    for (const digit of HEX_DIGITS) slips.push(before + digit + after, before + digit + digits.slice(at));
  }
  return slips.filter(Boolean).map((slip) => parseInt(slip, 16));
}
