import type { ConfigSet } from '../../../../core/config-set.ts';
import { foldPath } from '../../../../core/files/mod-file.ts';
import { isLoadablePlugin } from '../../../../core/forms/load-order.ts';
import type { Preset } from '../../config.ts';
import { eventKey } from '../../events.ts';
import { dafOf } from '../../source.ts';
import { groupFilesOf } from './wording.ts';

/** The presets whose findings can differ between two sets. Each is a path in lower case. */
export interface Suspects {
  /** Those that were added, removed or changed. */
  readonly changed: ReadonlySet<string>;
  /** Those that gained or lost a stronger rival, or whose rival changed. Undefined: any may have. */
  readonly affected: ReadonlySet<string> | undefined;
}

export function suspectsOf(before: ConfigSet, after: ConfigSet): Suspects {
  const [older, newer] = [presetsByPath(before), presetsByPath(after)];
  const changed = new Set<string>();
  // For each event, one range that holds every priority whose stronger presets differ.
  const ranges = new Map<string, [above: number, upTo: number]>();
  for (const path of new Set([...older.keys(), ...newer.keys()])) {
    const versions = [older.get(path), newer.get(path)].filter((preset) => preset !== undefined);
    const same = (aspect: (preset: Preset) => unknown): boolean =>
      versions.length === 2 && JSON.stringify(aspect(versions[0]!)) === JSON.stringify(aspect(versions[1]!));
    const sameReach = same(reachOf);
    if (sameReach && same(({ file }) => [file.mod, file.path, file.sha256])) continue;
    changed.add(path);
    const priorities = versions.map(({ priority }) => priority);
    for (const key of versions.flatMap(({ events }) => events.map(eventKey))) {
      const [above, upTo] = ranges.get(key) ?? [Infinity, -Infinity];
      ranges.set(key, [Math.min(above, ...priorities), sameReach ? Math.max(upTo, ...priorities) : Infinity]);
    }
  }
  if (knowledgeOf(before) !== knowledgeOf(after)) return { changed, affected: undefined };
  const affected = new Set<string>();
  for (const [path, { events, priority }] of newer) {
    const spans = events.map((event) => ranges.get(eventKey(event)));
    if (spans.some((range) => range && range[0] < priority && priority <= range[1])) affected.add(path);
  }
  return { changed, affected };
}

function presetsByPath(set: ConfigSet): Map<string, Preset> {
  return new Map(dafOf(set).presets.map((preset) => [foldPath(preset.file.path), preset]));
}

/** All that decides where a preset matches. */
function reachOf(preset: Preset): unknown {
  return [
    preset.events.map(eventKey),
    preset.filters.map(({ name, include, exclude }) => [
      name,
      ...[include, exclude].map((list) => list.map(({ text }) => text)),
    ]),
    groupFilesOf(preset).map(({ sha256 }) => sha256),
  ];
}

/** All that decides what is known of forms. */
function knowledgeOf({ tree, loadOrder }: ConfigSet): string {
  const files = [...tree.files()].filter(({ path }) => isLoadablePlugin(path) || /_(?:KID|DISTR)\.ini$/i.test(path));
  return JSON.stringify([loadOrder, files.sort((a, b) => a.layer - b.layer).map(({ path, sha256 }) => [path, sha256])]);
}
