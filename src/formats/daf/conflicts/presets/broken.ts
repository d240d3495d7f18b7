import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import type { Description, Finding, LabelledPlace } from '../../../../core/conflicts/finding.ts';
import { missingPluginGroup } from '../../../../core/conflicts/missing-plugin-group.ts';
import { START_OF_FILE } from '../../../../core/diagnostics/positions.ts';
import type { Diagnostic } from '../../../../core/diagnostics/schemas.ts';
import { countOf, quote } from '../../../../core/diagnostics/wording.ts';
import { isLoadablePlugin } from '../../../../core/forms/load-order.ts';
import type { BreakCause, BrokenPreset } from '../../config.ts';
import { dafOf } from '../../source.ts';

export function* brokenPresets(set: ConfigSet): Generator<Finding> {
  for (const broken of dafOf(set).brokenPresets) {
    const onlyLacksPlugins = broken.causes.every(({ plugin }) => plugin !== undefined && isLoadablePlugin(plugin));
    // `missing-plugin` tells of these too. A pack keeps both, since its reviews are stored under both ids.
    if (onlyLacksPlugins && set.loadOrder?.complete) continue;
    yield {
      kind: 'broken-preset',
      certainty: 'certain',
      parties: [broken.file],
      ...(onlyLacksPlugins && { group: missingPluginGroup(set, broken.causes[0]!.plugin!) }),
      causes: () => broken.causes.flatMap(({ culprit }) => culprit ?? []),
      describe: () => describe(broken),
    };
  }
}

function describe({ file, causes }: BrokenPreset): Description {
  // Its author can see the others without this pack.
  const cause = causes.find(({ culprit }) => culprit && culprit.mod !== file.mod) ?? causes[0]!;
  const more = causes.length > 1 ? ` It has ${countOf(causes.length - 1, 'more error')}.` : '';
  const origin = cause.origin ? ` There, on line ${cause.origin.line}: ${cause.origin.message}` : '';
  const replaced = cause.culprit?.overwrote;
  const fromOthers = replaced && cause.culprit.mod !== file.mod && cause.kind !== 'missing-plugin';
  return {
    message: `${nameOfFile(file)} does not load. ${cause.diagnostic.message}${blameFor(cause, file)}${origin}${more}`,
    advice: fromOthers
      ? `Move ${replaced.mod} after ${cause.culprit.mod}, or get versions of the two that are made for each other.`
      : cause.plugin === undefined
        ? (cause.origin ?? cause.diagnostic).hint
        : `Install ${quote(cause.plugin)} and add it to the load order.`,
    places: () => [
      ...causes.map(({ diagnostic }) => placeOf(diagnostic, file.mod)),
      ...new Map(causes.flatMap(placeInCulprit).map((place) => [`${place.line} ${place.path}`, place])).values(),
    ],
  };
}

/** At its own fault or, where it only lacks what the preset needs, at its start. */
function placeInCulprit({ culprit, origin, diagnostic }: BreakCause): LabelledPlace[] {
  if (!culprit?.bytes) return [];
  return [placeOf(origin ?? { ...diagnostic, path: culprit.path, ...START_OF_FILE }, culprit.mod)];
}

function placeOf({ path, line, column, endLine, endColumn, message }: Diagnostic, mod: string | null): LabelledPlace {
  return { mod, path, line, column, endLine, endColumn, label: message };
}

function blameFor({ kind, culprit }: BreakCause, file: BrokenPreset['file']): string {
  const blamed = culprit ?? file;
  const replaced = blamed.overwrote?.sha256 === blamed.sha256 ? undefined : blamed.overwrote;
  const replacing = replaced ? `, which replaces the one from ${replaced.mod}` : '';
  if (culprit || replaced) return ` The cause is in ${culprit ? nameOfFile(culprit) : 'this copy'}${replacing}.`;
  return kind === 'missing-variables' ? ' No mod in this pack has that file.' : '';
}
