// Files that OAR does not use.
import type { BehaviorNames } from '../../../core/behavior/names.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { WHOLE_FILE } from '../../../core/diagnostics/positions.ts';
import type { Rule } from '../../../core/diagnostics/rule.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { hasBytes, type TreeFile } from '../../../core/files/tree.ts';
import { folderOf, isAnimation, isConfig, layoutOf, locate, nameOf, roleOf, type SubmodFolder } from '../layout.ts';
import { readSource, type ReadSubmod } from '../read.ts';
import type { Animations } from '../replacements.ts';
import { RULES } from '../rules.ts';
import { projectsOf } from '../settings.ts';
import type { Findings } from './findings.ts';

const ANIMATION_LIMIT = 32_767;
const UNUSED = RULES['oar-file-unused'];
const OUTSIDE_WINDOWS_1252 = /[^ -~\xa0-ÿ€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]/u;

/** One finding, at the first of several files that share a fault. */
type Report = (rule: Rule, files: readonly TreeFile[], message: string, hint?: string) => void;

export function checkFiles(set: ConfigSet, names: BehaviorNames, findings: Findings): void {
  const { folders, shallow, misplaced } = layoutOf(set);
  const { submods, undecided } = readSource(set);
  const report: Report = (rule, files, message, hint) => {
    const more = files.length > 1 ? ` The same goes for ${countOf(files.length - 1, 'other file')}.` : '';
    if (files[0]) findings.in(files[0]).add(rule, WHOLE_FILE, message + more, hint);
  };

  // Add-ons keep their own files in folders of this name, as under SKSE/Plugins.
  const astray = misplaced.filter(({ path }) => isAnimation(path) || (isConfig(path) && !/^SKSE\//i.test(path)));
  for (const files of grouped(astray, ({ path }) => locate(path)!.root).values()) {
    report(
      RULES['oar-misplaced'],
      files,
      'OAR looks for its folders only under meshes, so it does not read this file.',
    );
  }
  const used = new Set(submods.flatMap(({ animations }) => animations ?? []));
  // Only another submod's overrideAnimationsFolder can take up a file that its own folder does not.
  const overridden = submods.flatMap(
    ({ deciding, animations }) => (deciding?.document.overrideFolder && animations) ?? [],
  );
  const supplied = new Set([...new Set(overridden)].flatMap((animations) => filesOf(animations)));
  const unclaimed = (files: readonly TreeFile[]): TreeFile[] =>
    files.filter((file) => isAnimation(file.path) && !supplied.has(file));
  for (const files of grouped(unclaimed(shallow), ({ path }) => folderOf(path)).values()) {
    report(
      UNUSED,
      files,
      'This animation lies above any submod, so OAR does not use it.',
      'Move it into a submod, two folders within the replacer folder.',
    );
  }
  for (const folder of undecided) report(UNUSED, unclaimed(folder.files), ...withoutConfig(folder));
  for (const { folder, deciding, animations } of submods) {
    if (!deciding?.document.overrideFolder || !animations) continue;
    report(
      UNUSED,
      unclaimed(folder.files),
      'The submod takes its animations from overrideAnimationsFolder, so OAR does not use this one.',
    );
  }
  const asked = new Map<string, boolean>();
  const mayBeAskedFor = (path: string): boolean =>
    asked.get(path) ?? asked.set(path, names.asksFor(path) !== false).get(path)!;
  for (const animations of used) checkAnimations(animations, mayBeAskedFor, report);
  for (const files of [shallow, ...Array.from(folders.values(), (folder) => folder.files)]) checkPaths(files, report);
  if (mayPassLimit(set)) checkCount(submods, report);
}

function filesOf({ replacements, unused }: Animations): TreeFile[] {
  return [...Array.from(replacements.values(), ({ files }) => files).flat(), ...unused.map(([file]) => file)];
}

function grouped<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = foldPath(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function withoutConfig({ kind, path, files }: SubmodFolder): [message: string, hint: string] {
  const wanted = kind === 'oar' ? 'config.json' : '_conditions.txt';
  const misnamed = files.find(
    (file) =>
      file.path.length < path.length + 30 &&
      /(?:config|condition)[^/]*$/i.test(file.path.slice(path.length)) &&
      !isConfig(file.path),
  );
  return [
    `The folder ${quote(nameOf(path))} has no ${wanted}, so OAR does not use this animation.`,
    misnamed
      ? `Rename ${quote(nameOf(misnamed.path))} to ${wanted}.`
      : `Add ${wanted}. If another mod supplies it, list that mod under requires.`,
  ];
}

function checkAnimations(
  { replacements, unused }: Animations,
  mayBeAskedFor: (path: string) => boolean,
  report: Report,
): void {
  for (const entries of grouped(unused, ([, why]) => why).values()) {
    report(
      UNUSED,
      entries.map(([file]) => file),
      `OAR does not use this animation: ${entries[0]![1]}.`,
    );
  }
  const miscased: TreeFile[] = [];
  const unasked: [original: string, file: TreeFile][] = [];
  replacements.forEach((replacement, original) => {
    if (original.includes('/_variants_')) miscased.push(replacement.files[0]!);
    else if (!mayBeAskedFor(original)) unasked.push([original, replacement.files[0]!]);
  });
  report(
    UNUSED,
    miscased,
    'A variants folder must start with _variants_ in lower case, so this animation replaces nothing.',
    'Rename the folder.',
  );
  for (const [original, file] of unasked) {
    report(
      RULES['oar-animation-not-asked-for'],
      [file],
      `No behaviour graph asks for ${original}, so this file never plays.`,
    );
  }
}

/** Folders with nothing for `checkPaths` to report. A changed set shares most of its folders with the earlier one. */
const faultless = new WeakSet<readonly TreeFile[]>();

function checkPaths(files: readonly TreeFile[], tell: Report): void {
  if (faultless.has(files)) return;
  faultless.add(files);
  const report: Report = (...fault) => {
    faultless.delete(files);
    tell(...fault);
  };
  for (const file of files) {
    if (!isConfig(file.path)) continue;
    if (roleOf(file.path) === undefined)
      report(UNUSED, [file], `OAR does not read a ${nameOf(file.path)} here.`, hintForConfig(file.path));
    else if (!hasBytes(file))
      report(RULES['oar-config-unread'], [file], "The file's content was not given, so it is left out.");
  }
  const foreign = files.filter(({ path }) => OUTSIDE_WINDOWS_1252.test(path) && (isConfig(path) || isAnimation(path)));
  const character = foreign[0] && OUTSIDE_WINDOWS_1252.exec(foreign[0].path)![0];
  if (character)
    report(
      RULES['oar-path-code-page'],
      foreign,
      `OAR skips this path on a system whose code page lacks ${quote(character)}.`,
    );
}

function hintForConfig(path: string): string {
  const { kind } = locate(path)!;
  if (/\.txt$/i.test(path)) return 'It belongs in DynamicAnimationReplacer/_CustomConditions/<priority>.';
  return kind === 'oar'
    ? 'It belongs in OpenAnimationReplacer/<Mod>, or in a folder directly within that.'
    : "In DAR's folders, only a user.json beside the animations counts.";
}

function mayPassLimit({ tree }: ConfigSet): boolean {
  let hashed = 0;
  for (const { sha256 } of tree.files()) if (sha256 !== '') hashed++;
  return hashed >= ANIMATION_LIMIT;
}

/** Identical files count once, so one whose hash is not known is left out. */
function checkCount(submods: readonly ReadSubmod[], report: Report): void {
  const hashes = new Map<string, Set<string>>();
  for (const { animations, cause } of submods) {
    for (const [original, { files }] of cause ? [] : animations!.replacements) {
      const project = projectsOf(original)?.join(' and ');
      if (project === undefined) continue;
      if (!hashes.has(project)) hashes.set(project, new Set());
      const known = hashes.get(project)!;
      for (const file of files) {
        if (file.sha256 === '' || known.has(file.sha256) || known.add(file.sha256).size !== ANIMATION_LIMIT) continue;
        const message = `With this file, there are ${ANIMATION_LIMIT} animations for ${project}. If one project uses them all, OAR stops the game.`;
        report(RULES['oar-too-many-animations'], [file], message);
      }
    }
  }
}
