import type { BehaviorNames } from '../../core/behavior/names.ts';
import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { FormCatalog } from '../../core/forms/catalog.ts';
import type { FormGroup } from './config.ts';
import { groupDocumentOf } from './groups/document.ts';
import { GROUP_RULES } from './groups/rule-table.ts';
import { classifyPath } from './layout.ts';
import type { DafSource, LoadedDaf } from './load.ts';
import { PLACEMENT_RULES } from './placement.ts';
import { presetDocumentOf } from './presets/document.ts';
import { groupNamedBy } from './presets/link-filters.ts';
import { CanMatch } from './presets/rules/can-match.ts';
import { checkClipLengths } from './presets/rules/clip-lengths.ts';
import { ExactGroupNames } from './presets/rules/exact-group-names.ts';
import { checkAnimation } from './presets/rules/known-animations.ts';
import { checkTiming } from './presets/rules/sensible-timing.ts';
import { checkTarget } from './presets/rules/target-available.ts';
import { Suggestions } from './suggestions.ts';
import { checkUse } from './variables/rules/use.ts';

export function checkPresets(daf: LoadedDaf, catalog: FormCatalog, names: BehaviorNames): Diagnostic[] {
  const suggestions = new Suggestions();
  const canMatch = new CanMatch(catalog);
  const groupNames = new ExactGroupNames(daf.groups, unusedGroups(daf), suggestions);
  return daf.linkedPresets.flatMap(({ file, document, reporter: linked, filters, steps }) => {
    const reporter = new Reporter(linked.lines);
    checkTiming(document, reporter);
    for (const animation of document.animations) checkAnimation(animation, names, suggestions, reporter);
    checkClipLengths(document, steps, names, reporter);
    groupNames.check(filters, file.layer, reporter);
    // A filter that lost an entry to a fault would seem narrower than it was meant.
    const whole = filters.filter(
      ({ include, exclude }, at) => include.length + exclude.length === document.filters[at]!.written,
    );
    canMatch.check(document.events, whole, reporter);
    for (const step of steps) checkTarget(document, step, reporter);
    return [document.reporter, linked, reporter].flatMap((found) => found.of(file));
  });
}

export function checkGroups(daf: LoadedDaf): Diagnostic[] {
  const unused = new Set(unusedGroups(daf));
  return [...daf.groups.values()].flatMap((group) => {
    const reporter = new Reporter();
    if (unused.has(group))
      reporter.add(GROUP_RULES['daf-group-unused'], WHOLE_FILE, `No preset here names the group ${quote(group.name)}.`);
    return [group.document.reporter, group.reporter, reporter].flatMap((found) => found.of(group.file));
  });
}

export function checkVariableFiles(daf: LoadedDaf, names: BehaviorNames): Diagnostic[] {
  const suggestions = new Suggestions();
  const garbled = daf.linkedPresets.filter(({ document }) => document.garbled);
  const strays = daf.misplaced.filter(({ place }) => place.kind === 'preset');
  // Where a preset cannot be read or lies in the wrong place, what it was meant to use is not called unused.
  const unclearFolders = new Set([...garbled, ...strays].map(({ place }) => foldPath(place.folder)));
  const presetFolders = new Set(daf.linkedPresets.map(({ place }) => foldPath(place.folder)));
  return daf.variableFiles.flatMap(({ file, loaded, namedBy, durations }) => {
    const { folder } = classifyPath(file.path)!;
    const unclear = unclearFolders.has(foldPath(folder)) || unclearFolders.has('');
    const reporter = new Reporter();
    if (namedBy.length === 0 && !unclear) {
      const message = `No preset in ${quote(`animData/${folder}`)} names this file, so DAF never reads it.`;
      const rule = PLACEMENT_RULES['daf-file-unused'];
      const asPatch = `${rule.fix} If it replaces another mod's file, publish it with that mod in "requires".`;
      reporter.add(rule, WHOLE_FILE, message, presetFolders.has(foldPath(folder)) ? undefined : asPatch);
    }
    const use = { durations: namedBy.length === 0 || unclear ? undefined : durations, names, suggestions };
    return [...loaded.diagnostics, ...checkUse(loaded, use), ...reporter.of(file)];
  });
}

/** What is wrong inside the files that DAF never opens, so that moving one brings no new surprise. */
export function checkMisplaced(daf: LoadedDaf, source: DafSource): Diagnostic[] {
  return daf.misplaced.flatMap(({ file, place: { kind } }) => {
    if (kind === 'variables') return source.loadVariables(file).diagnostics;
    return (kind === 'preset' ? presetDocumentOf(file) : groupDocumentOf(file)).reporter.of(file);
  });
}

function unusedGroups({ groups, linkedPresets }: LoadedDaf): FormGroup[] {
  const items = linkedPresets.flatMap(({ document }) => document.filters.flatMap(({ items }) => items));
  const used = new Set(items.map((item) => groupNamedBy(item, groups)));
  return [...groups.values()].filter((group) => !used.has(group));
}
