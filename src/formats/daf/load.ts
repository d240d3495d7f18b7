import type { Range } from '../../core/diagnostics/positions.ts';
import type { Reporter } from '../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { hasBytes, type FileTree, type StoredFile, type TreeFile } from '../../core/files/tree.ts';
import type { BreakCause, BrokenPreset, DafConfig, Filter, Preset, Step } from './config.ts';
import { eventKey } from './events.ts';
import type { FormContext } from './form-check.ts';
import { loadGroup, type LoadedGroup } from './groups/load.ts';
import { classifyPath, loadOrderKey, type DafFile } from './layout.ts';
import { checkPlacement } from './placement.ts';
import { presetDocumentOf, type PresetDocument } from './presets/document.ts';
import { FilterLinker } from './presets/link-filters.ts';
import { StepLinker, type NamedVariables } from './presets/link-steps.ts';
import { MAX_CAUSES, Refusals } from './presets/refusals.ts';
import { delayOf, hasNumericDelay } from './presets/rules/sensible-timing.ts';
import { Suggestions } from './suggestions.ts';
import type { VariableFile } from './variables/load.ts';

export interface DafSource extends FormContext {
  readonly tree: FileTree;
  loadVariables(file: StoredFile): VariableFile;
}

/** A preset with the files that it names, whether or not it loads. */
export interface LinkedPreset extends DafFile {
  readonly document: PresetDocument;
  /** What depends on other files. */
  readonly reporter: Reporter;
  readonly filters: readonly Filter[];
  readonly steps: readonly Step[];
  /** Empty if it loads. */
  readonly causes: readonly BreakCause[];
}

/** The configuration, with what the rules need beside it. */
export interface LoadedDaf extends DafConfig {
  readonly groups: ReadonlyMap<string, LoadedGroup>;
  readonly linkedPresets: readonly LinkedPreset[];
  /** Files with the right extension that DAF never opens. */
  readonly misplaced: readonly DafFile[];
}

/** Does what DAF does when the game starts: form groups first, then each preset with its variable files. */
export function loadDaf(source: DafSource): LoadedDaf {
  const found = { preset: [] as DafFile[], variables: [] as DafFile[], group: [] as DafFile[] };
  const misplaced: DafFile[] = [];
  const unopened: BrokenPreset[] = [];
  for (const file of source.tree.nonAssets()) {
    const place = classifyPath(file.path);
    if (place?.kind === 'preset') unopened.push(...ifUnopened(file, source.tree));
    if (!place || place.misplaced === 'extension' || !hasBytes(file)) continue;
    (place.misplaced ? misplaced : found[place.kind]).push({ file, place });
  }

  const groupNames = new Set(found.group.map(({ place }) => place.name));
  const groups = new Map(found.group.map((group) => [group.place.name, loadGroup(group, groupNames, source)]));
  const variableFiles = found.variables.map(({ file, place }): NamedVariables => {
    const loaded = source.loadVariables(file);
    return {
      file,
      name: `${place.folder}/${place.name}`,
      loaded,
      refused: loaded.refused,
      namedBy: [],
      durations: new Set(),
    };
  });

  const { tree, catalog, loadOrder } = source;
  const surroundings = { tree, catalog, loadOrder, suggestions: new Suggestions() };
  const filterLinker = new FilterLinker(groups, surroundings);
  const stepLinker = new StepLinker(variableFiles, surroundings);
  const linkedPresets = inLoadOrder(found.preset).map((preset): LinkedPreset => {
    const { file } = preset;
    const document = presetDocumentOf(file);
    const refusals = new Refusals(file, document, surroundings);
    const filters = document.filters.map((filter) => filterLinker.link(filter, file, refusals));
    const steps = stepLinker.link(preset, document, refusals);
    const causes = [...ownFaults(file, document), ...refusals.causes].slice(0, MAX_CAUSES);
    return { ...preset, document, reporter: refusals.reporter, filters, steps, causes };
  });

  const presets = linkedPresets.filter(({ causes }) => causes.length === 0).map(presetOf);
  const brokenPresets = linkedPresets
    .filter(({ causes }) => causes.length > 0)
    .map(({ file, document, causes }): BrokenPreset => ({
      file,
      events: document.events.map(({ event }) => event),
      causes,
    }))
    .concat(unopened);
  return { presets, presetsByEvent: byEvent(presets), brokenPresets, variableFiles, groups, linkedPresets, misplaced };
}

/** A file in animData that was meant as a preset, and that DAF passes over. */
function ifUnopened(file: TreeFile, tree: FileTree): BrokenPreset[] {
  return checkPlacement(file, tree).map((diagnostic) => ({
    file,
    events: hasBytes(file) ? presetDocumentOf(file).events.map(({ event }) => event) : [],
    causes: [{ kind: 'invalid-preset', diagnostic, culprit: undefined }],
  }));
}

function inLoadOrder(presets: readonly DafFile[]): DafFile[] {
  return presets
    .map((preset) => ({ preset, key: loadOrderKey(preset.place) }))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    .map(({ preset }) => preset);
}

/** A preset whose `events` or `animations` DAF ignores, or whose priority is past the last, never plays, just as one that it refuses. */
function ownFaults(file: TreeFile, { reporter, ignoredEssentials }: PresetDocument): BreakCause[] {
  if (!reporter.refused && ignoredEssentials.length === 0) return [];
  const ranges = ignoredEssentials.map((span) => reporter.lines.rangeOf(span));
  const isFatal = (diagnostic: Diagnostic): boolean =>
    diagnostic.effect === 'refused' ||
    (diagnostic.severity === 'error' && ranges.some((range) => startsIn(diagnostic, range)));
  return reporter
    .of(file)
    .filter(isFatal)
    .map((diagnostic) => ({ kind: 'invalid-preset', diagnostic, culprit: undefined }));
}

function startsIn({ line, column }: Range, range: Range): boolean {
  return (line - range.line || column - range.column) >= 0 && (line - range.endLine || column - range.endColumn) < 0;
}

function presetOf({ file, document, filters, steps }: LinkedPreset, order: number): Preset {
  const { reporter, priority, prioritySpan, span, events, attachNode } = document;
  return {
    file,
    lines: reporter.lines,
    order,
    priority,
    prioritySpan,
    span,
    events: events.map(({ event }) => event),
    filters,
    steps,
    delayMs: delayOf(document),
    numericDelay: hasNumericDelay(document),
    attachNode,
  };
}

function byEvent(presets: readonly Preset[]): Map<string, Preset[]> {
  const lists = new Map<string, Preset[]>();
  for (const preset of presets) {
    for (const key of preset.events.map(eventKey)) {
      const list = lists.get(key) ?? [];
      if (list.push(preset) === 1) lists.set(key, list);
    }
  }
  return lists;
}
