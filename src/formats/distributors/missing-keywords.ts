import { listed } from '../../analysis/table.ts';
import type { ConfigSet } from '../../core/config-set.ts';
import { nameOfFile } from '../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Description, type Finding } from '../../core/conflicts/finding.ts';
import type { ConflictKind } from '../../core/conflicts/kind.ts';
import { closest } from '../../core/diagnostics/suggest.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { knownFormats } from '../../core/format.ts';
import type { Use } from '../../core/forms/use.ts';
import { keywordDistributionOf } from './distribution.ts';
import { formFinderOf } from './linking/form-finder.ts';
import { namesOf } from './linking/names.ts';
import { DISTRIBUTOR_NAMES } from './rules.ts';

export const MISSING_KEYWORD: ConflictKind = {
  name: 'missing-keyword',
  severity: 'warning',
  order: 25,
  harm: () => 'silent',
  label: 'Missing keyword',
  title: 'Missing keywords',
  meaning: 'A config names a keyword that no plugin has and no KID or SPID line creates.',
  advice: "Check the keyword's spelling, or install the mod that makes it.",
  table: listed(missingKeywords),
};

/** One finding for each file and keyword. Only an EditorID can be one: a FormID that its plugin lacks is an error. */
function* missingKeywords(set: ConfigSet): Generator<Finding> {
  const finder = formFinderOf(set);
  if (!finder.hasEveryPlugin || finder.catalog.game !== 'skyrim' || keywordDistributionOf(set).unreadFiles.length > 0)
    return;
  const missing = new Map<string, Use[]>();
  for (const format of knownFormats()) {
    // To a distributor, a word that is no keyword is a name.
    if (format.name in DISTRIBUTOR_NAMES) continue;
    for (const use of format.uses?.(set) ?? []) {
      if (use.kind !== 'form' || !use.key.startsWith('editor:') || !/keyword/i.test(use.role)) continue;
      if (namesOf(set).keyword(use.key.slice('editor:'.length))) continue;
      const key = `${use.key}\0${use.path}`;
      if (!missing.get(key)?.push(use)) missing.set(key, [use]);
    }
  }
  for (const [, uses] of [...missing].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const file = set.tree.get(uses[0]!.path)!;
    yield {
      kind: 'missing-keyword',
      certainty: 'possible',
      parties: [file],
      subject: uses[0]!.key,
      group: {
        key: uses[0]!.key,
        title: `No plugin has the keyword ${quote(uses[0]!.text)}, and no KID or SPID line creates it.`,
      },
      describe: () => describe(set, file, uses),
    };
  }
}

function describe(set: ConfigSet, file: TreeFile, uses: readonly Use[]): Description {
  const { finder, created } = namesOf(set);
  const { text } = uses[0]!;
  const meant = closest(
    text,
    [...finder.keywords.values(), ...created.values()].map(({ editorId }) => editorId!),
  );
  const absent = finder.absentGameMasters;
  return {
    message: `${nameOfFile(file)} names the keyword ${quote(text)}, which no plugin has and no KID or SPID line creates.`,
    advice: meant && `Did you mean ${quote(meant)}?`,
    assumptions: [
      `No DLL creates the keyword ${quote(text)}.`,
      ...(absent.length > 0 ? [`It is not in ${listOf(absent, 'or')}, which the pack does not hold.`] : []),
    ],
    places: () =>
      uses.slice(0, MAX_PLACES).map(({ mod, path, line, column, endLine, endColumn, role }) => {
        return { mod, path, line, column, endLine, endColumn, label: role };
      }),
  };
}
