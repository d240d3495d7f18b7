import type { Span } from '../../../core/diagnostics/positions.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import { describeKind, type JsonNode, type JsonNumber, type JsonString } from '../../../core/json/nodes.ts';
import type { Condition } from '../conditions/condition.ts';
import { RULES } from '../rules.ts';
import { spanOf } from './components.ts';
import { CONFIG_GROWTH, openConfig, readName, type Document } from './config.ts';
import { readFileSettings, type FileSettings } from './file-settings.ts';
import { ConditionReader } from './json-conditions.ts';
import { completeEntries, isInt32, type Keys } from './keys.ts';
import { readAvailability } from './requirement.ts';

export interface SubmodDocument extends Document {
  readonly name: string;
  readonly priority: { readonly value: number; readonly span: Span } | undefined;
  readonly disabled: boolean;
  readonly overrideFolder: JsonString | undefined;
  readonly conditions: readonly Condition[];
  readonly pairedConditions: readonly Condition[];
  readonly settings: readonly FileSettings[];
}

export const BLANK_SUBMOD: Omit<SubmodDocument, 'reporter'> = {
  name: '',
  priority: undefined,
  disabled: false,
  overrideFolder: undefined,
  conditions: [],
  pairedConditions: [],
  settings: [],
};

/** Keys that have no part in which file plays, with their defaults and meanings. */
export const PLAYBACK_KEYS: Readonly<Record<string, readonly [fallback: boolean | number, meaning: string]>> = {
  interruptible: [false, 'Choose again continuously, while this submod plays.'],
  replaceOnLoop: [true, 'Choose again on each loop.'],
  replaceOnEcho: [false, 'Choose again on each echo.'],
  runFunctionsOnLoop: [true, 'Run the functions again on each loop.'],
  runFunctionsOnEcho: [true, 'Run the functions again on each echo.'],
  hasCustomBlendTimeOnInterrupt: [false, 'Use blendTimeOnInterrupt.'],
  hasCustomBlendTimeOnLoop: [false, 'Use blendTimeOnLoop.'],
  hasCustomBlendTimeOnEcho: [false, 'Use blendTimeOnEcho.'],
  blendTimeOnInterrupt: [0.3, 'Seconds of blending after an interruption.'],
  blendTimeOnLoop: [0.3, 'Seconds of blending on a loop.'],
  blendTimeOnEcho: [0.1, 'Seconds of blending on an echo.'],
  ignoreDontConvertAnnotationsToTriggersFlag: [false, 'Fire annotations even where the clip forbids it.'],
  ignoreNoTriggersFlag: [false, 'The old name of ignoreDontConvertAnnotationsToTriggersFlag.'],
  triggersFromAnnotationsOnly: [false, "Leave out the behaviour's own triggers."],
  keepRandomResultsOnLoop: [false, 'Old: keep draws on a loop.'],
  shareRandomResults: [false, 'Old: share draws within the submod.'],
};

export const FUNCTION_LISTS = ['functionsOnActivate', 'functionsOnDeactivate', 'functionsOnTrigger'];

export const FUNCTION_NAMES =
  'CONDITION RANDOM ONE PlaySound ModActorValue SetGraphVariable SendAnimEvent CastSpell DispelSpell SpawnParticle UnequipSlot'.split(
    ' ',
  );

function readSubmod(bytes: Uint8Array, isConfig: boolean): SubmodDocument {
  const { reporter, keys, text } = openConfig(bytes);
  if (!keys) return { ...BLANK_SUBMOD, reporter };
  const reader = new ConditionReader(reporter, text);
  const overrideFolder = keys.get('overrideAnimationsFolder', 'string');
  const document: SubmodDocument = {
    reporter,
    name: readName(keys, isConfig),
    priority: readPriority(keys, isConfig),
    disabled: keys.get('disabled', 'boolean')?.value ?? false,
    overrideFolder: overrideFolder?.value ? overrideFolder : undefined,
    conditions: reader.list(keys.conditions('conditions')),
    pairedConditions: reader.list(keys.conditions('pairedConditions')),
    settings: readFileSettings(keys),
  };
  for (const [key, [fallback]] of Object.entries(PLAYBACK_KEYS)) {
    keys.get(key, typeof fallback === 'number' ? 'number' : 'boolean');
  }
  for (const list of FUNCTION_LISTS) checkFunctions(keys, keys.get(list, 'array')?.items);
  const project = keys.get('requiredProjectName', 'string');
  if (project?.value) {
    const message = `"requiredProjectName" has no effect, so this submod also plays outside ${quote(project.value)}.`;
    reporter.add(RULES['oar-required-project'], project, message);
  }
  if (document.pairedConditions[0]) {
    const message =
      'OAR 3.0.1 seems not to apply the paired conditions that it loads at the start. Loadstone leaves them out.';
    reporter.add(RULES['oar-paired-conditions'], document.pairedConditions[0].span, message);
  }
  keys.reportUnknown("A submod's config");
  return document;
}

function readPriority(keys: Keys, isConfig: boolean): SubmodDocument['priority'] {
  const node = keys.any('priority');
  if (node?.kind === 'number' && isInt32(node)) return { value: node.value + 0, span: spanOf(node) };
  const absent = `The file has no "priority"${isConfig ? '' : ", and config.json's does not count"}`;
  const fault = !node
    ? absent
    : node.kind === 'number'
      ? faultOfPriority(node)
      : `"priority" must be a number, but is ${describeKind(node)}`;
  const span = node ?? keys.misspellingOf('priority')?.key ?? keys.opening;
  keys.reporter.add(RULES['oar-priority-invalid'], span, `${fault}, so OAR drops the submod.`);
  return undefined;
}

function faultOfPriority({ integer }: JsonNumber): string {
  return integer ? '"priority" does not fit in 32 bits' : '"priority" is not written as a whole number';
}

/** Functions only have side effects, so their components are not read. */
function checkFunctions(submod: Keys, items: readonly JsonNode[] | undefined): void {
  for (const keys of completeEntries(items, ['function'], 'function', submod.reporter)) {
    const name = keys.any('function') as JsonString;
    const { needs, essential } = readAvailability(keys);
    const known = FUNCTION_NAMES.some((other) => other.toLowerCase() === name.value.toLowerCase());
    if (known || needs !== undefined || essential !== 0) continue;
    const hint = (): string | undefined => didYouMean(name.value, FUNCTION_NAMES);
    submod.reporter.add(
      RULES['oar-function-unknown'],
      name,
      `OAR has no function ${quote(name.value)}, so nothing runs.`,
      hint,
    );
  }
}

export const readSubmodConfig = perContent((bytes) => readSubmod(bytes, true), CONFIG_GROWTH);
export const readSubmodUserConfig = perContent((bytes) => readSubmod(bytes, false), CONFIG_GROWTH);
