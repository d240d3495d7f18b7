import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import type { Step } from '../../config.ts';
import type { GameEvent } from '../../events.ts';
import { partsOf, type Binding, type Definition } from '../../variables/definition.ts';
import type { PresetDocument } from '../document.ts';
import { PRESET_RULES } from '../rule-table.ts';
import { hasNumericDelay } from './sensible-timing.ts';

/** For each definition, the one that has a need when it is calculated: itself, or one that it names. */
interface Needs {
  readonly byName: ReadonlyMap<string, Definition>;
  /** That of the typed definitions, which every step calculates. */
  readonly typed: Definition | undefined;
}

const known = new WeakMap<readonly Definition[], readonly [withTarget: Needs, withoutTarget: Needs]>();

/** A step's variable file must suit the preset's events, of which some have a Target and some have none. */
export function checkTarget(document: PresetDocument, step: Step, reporter: Reporter): void {
  const { variables, variablesSpan: span, duration } = step;
  if (!variables || !span) return;
  const { definitions } = variables.loaded;
  let needs = known.get(definitions);
  if (!needs)
    known.set(definitions, (needs = [needsOf(definitions, 'needs-target'), needsOf(definitions, 'needs-no-target')]));
  const [needsTarget, needsNone] = needs.map(
    ({ byName, typed }) => (typeof duration === 'string' ? byName.get(duration) : undefined) ?? typed,
  );
  const namesOf = (target: GameEvent['target']): string =>
    listOf(
      document.events.filter(({ event }) => event.target === target).map(({ event }) => event.name),
      'or',
    );

  if (needsTarget && namesOf('never')) {
    const message = `${quote(needsTarget.name)} in this file needs the Target, and there is none on ${namesOf('never')}. DAF skips the animation when it calculates that.`;
    reporter.add(PRESET_RULES['daf-preset-no-target'], span, message);
  }
  if (needsTarget && !hasNumericDelay(document) && document.events.some(({ event }) => event.removesTarget)) {
    const message = `${quote(needsTarget.name)} in this file needs the Target. Without a numeric "delay", a pickup may remove it first, and DAF then skips the animation.`;
    reporter.add(PRESET_RULES['daf-preset-target-lost'], span, message);
  }
  if (needsNone && namesOf('always')) {
    const message = `${quote(needsNone.name)} in this file writes out the argument that the Target fills on ${namesOf('always')}. DAF skips the animation when it calculates that.`;
    reporter.add(PRESET_RULES['daf-preset-target-in-the-way'], span, message);
  }
}

function needsOf(definitions: readonly Definition[], binding: Binding): Needs {
  const byName = new Map<string, Definition>();
  let typed: Definition | undefined;
  for (const definition of definitions) {
    let cause = binding === 'needs-target' && definition.subject === 'target' ? definition : undefined;
    for (const part of partsOf(definition)) {
      if (part.kind === 'call' && part.binding === binding) cause ??= definition;
      else if (part.kind === 'reference') cause ??= byName.get(part.definition.name);
    }
    if (cause) byName.set(definition.name, cause);
    if (definition.type !== undefined) typed ??= cause;
  }
  return { byName, typed };
}
