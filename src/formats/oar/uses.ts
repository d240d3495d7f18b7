import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { START_OF_FILE, type Span } from '../../core/diagnostics/positions.ts';
import { isPluginPath } from '../../core/files/kinds.ts';
import type { PluginNeed } from '../../core/format.ts';
import { editorId, formKey, spellForm } from '../../core/forms/identifier.ts';
import type { Use, UseKind } from '../../core/forms/use.ts';
import { everyCondition, formsIn, type Condition } from './conditions/condition.ts';
import type { LinkedCondition } from './conditions/link.ts';
import type { Document } from './documents/config.ts';
import { linksOf } from './links.ts';
import { readSource, type ReadSubmod } from './read.ts';

const known = new WeakMap<ReadSubmod, readonly Use[]>();

/** What enabled conditions name, whether or not their submod loads. */
export function* usesOfOar(set: ConfigSet): Iterable<Use> {
  const { mods, submods } = readSource(set);
  for (const { deciding } of mods.values()) {
    for (const { conditions } of deciding?.document.presets.values() ?? [])
      yield* usesIn(conditions, deciding!.file, deciding!.document);
  }
  for (const submod of submods) {
    const { place, deciding, conditions } = submod;
    if (deciding?.document.disabled) continue;
    if (!known.has(submod)) {
      const written = [...conditions, ...(deciding?.document.pairedConditions ?? [])];
      known.set(submod, [...usesIn(written, place, deciding?.document)]);
    }
    yield* known.get(submod)!;
  }
}

function* usesIn(
  conditions: readonly Condition[],
  { mod, path }: Pick<Use, 'mod' | 'path'>,
  document: Document | undefined,
): Iterable<Use> {
  const use = (kind: UseKind, key: string, text: string, role: string, span: Span): Use => ({
    kind,
    key,
    text,
    role,
    mod,
    path,
    ...(document?.reporter.lines.rangeOf(span) ?? START_OF_FILE),
  });
  for (const condition of everyCondition(conditions, true)) {
    for (const { written, component, isGlobal } of formsIn(condition)) {
      const isKeyword = component.type === 'keyword' && component.records!.includes('KYWD');
      const role = isGlobal
        ? 'Global in a condition'
        : isKeyword
          ? 'keyword condition'
          : `${condition.type!.name} condition`;
      if (written.kind === 'editorId') yield use('form', editorId(written.name).key, written.name, role, written.span);
      else if (isPluginPath(written.plugin)) {
        const { plugin, id, span } = written;
        yield use('form', formKey(plugin, id), spellForm(plugin, id), role, span);
        yield use('plugin', plugin.toLowerCase(), plugin, role, span);
      }
    }
    for (const [key, argument] of Object.entries(condition.args)) {
      if (typeof argument === 'object' && argument.kind === 'graphVariable' && argument.name !== '') {
        yield use('graph-variable', argument.name.toLowerCase(), argument.name, 'read', argument.span);
      } else if (key === 'Graph variable name' && typeof argument === 'string' && argument !== '') {
        yield use('graph-variable', argument.toLowerCase(), argument, 'probe', condition.span);
      }
    }
  }
}

/** For each file, the plugins whose absence leaves some submod with no way to pass. */
const vitalPluginsOf = perSet((set) => {
  const links = linksOf(set);
  const source = readSource(set);
  const vital = new Set<string>();
  const visit = (list: readonly LinkedCondition[]): void => {
    for (const { condition, path, test, children } of list) {
      if (test !== links.pool.false || condition.negated) continue;
      for (const { written } of formsIn(condition))
        if (written.kind === 'form') vital.add(`${written.plugin.toLowerCase()}|${path}`);
      visit(children);
    }
  };
  for (const submod of source.submods) {
    const { test, conditions } = links.ofSubmod(submod);
    if (test === links.pool.false && !submod.deciding?.document.disabled) visit(conditions);
  }
  return vital;
});

/** Conditions often name forms of optional mods, beside others or negated. That only matters if nothing else can pass. */
export function oarNeedsPlugin(set: ConfigSet, { key, path }: Use): PluginNeed | undefined {
  return vitalPluginsOf(set).has(`${key}|${path}`)
    ? { effect: 'Its forms match nothing, so the submod never plays.' }
    : undefined;
}
