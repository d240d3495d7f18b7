import { behaviorNamesOf } from '../../../core/behavior/source.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { WHOLE_FILE } from '../../../core/diagnostics/positions.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import { hasBytes } from '../../../core/files/tree.ts';
import type { Checked, CheckOptions } from '../../../core/format.ts';
import type { LinkedList } from '../conditions/link.ts';
import { isConfig, layoutOf } from '../layout.ts';
import { linksOf } from '../links.ts';
import { readSource, type ReadSubmod } from '../read.ts';
import { RULES } from '../rules.ts';
import { checkConditions, readsGraph } from './conditions.ts';
import { checkFiles } from './files.ts';
import { Findings } from './findings.ts';
import { checkSettings } from './settings.ts';

/** Nothing is wrong with them in any set that links them so. */
const faultless = new WeakSet<LinkedList>();

export function checkOar(set: ConfigSet, options: CheckOptions): Checked {
  const { folders, shallow, misplaced } = layoutOf(set);
  if (folders.size + shallow.length + misplaced.length === 0) return { diagnostics: [], checked: [] };
  const { mods, submods, forms } = readSource(set);
  const links = linksOf(set);
  const names = behaviorNamesOf(set, options.behavior);
  const findings = new Findings();
  const fromReaders: Diagnostic[][] = [];

  for (const { deciding, replaced } of [...mods.values(), ...submods]) {
    for (const read of [deciding, replaced]) if (read) fromReaders.push(read.document.reporter.of(read.file));
    if (!replaced) continue;
    const message = 'The user.json beside this file replaces it. Only its name, author and description still count.';
    findings.in(replaced.file, replaced.document).add(RULES['oar-config-replaced'], WHOLE_FILE, message);
  }

  const onCreatures = new Set<unknown>();
  for (const submod of submods) {
    const reporter = findings.in(submod.place, submod.deciding?.document);
    for (const { rule, span, message, hint } of submod.faults) reporter.add(rule, span, message, hint);
    checkSettings(submod, reporter);
    const { parent, folder } = submod;
    const isCharacter = isForCharacter(submod);
    if (!isCharacter) onCreatures.add(parent);
    // Which presets a mod has is not known while its config is missing or cannot be read.
    const presets = folder.kind === 'oar' && (!parent?.deciding || parent.cause) ? 'unknown' : links.presetsOf(parent);
    const context = { reporter, forms, presets, names: isCharacter ? names : undefined } as const;
    const list = links.ofSubmod(submod);
    if (!faultless.has(list)) {
      const reported = reporter.count;
      checkConditions(list.conditions, context);
      if (reporter.count === reported && !readsGraph(submod.conditions)) faultless.add(list);
    }
    checkConditions(links.ofPartner(submod), { ...context, names: undefined });
  }
  for (const mod of mods.values()) {
    for (const preset of links.presetsOf(mod).values()) {
      const reporter = findings.in(mod.deciding!.file, mod.deciding!.document);
      const context = { reporter, forms, presets: 'nested', names: onCreatures.has(mod) ? undefined : names } as const;
      checkConditions(links.ofPreset(preset).conditions, context);
    }
  }
  checkFiles(set, names, findings);

  return {
    diagnostics: [...fromReaders.flat(), ...findings.all()],
    checked: [shallow, misplaced, ...Array.from(folders.values(), ({ files }) => files)].flatMap((files) =>
      files.filter((file) => hasBytes(file) && isConfig(file.path)),
    ),
  };
}

const forCharacter = new WeakMap<ReadSubmod, boolean>();

/** Whether all its animations are for a person, seen in third person. */
function isForCharacter(submod: ReadSubmod): boolean {
  if (!forCharacter.has(submod)) {
    const { animations, folder } = submod;
    const originals = animations?.replacements.size
      ? [...animations.replacements.keys()]
      : [folder.prefix.toLowerCase()];
    forCharacter.set(
      submod,
      originals.every((path) => /^meshes\/actors\/character\/(?!_1stperson\/)/.test(path)),
    );
  }
  return forCharacter.get(submod)!;
}
