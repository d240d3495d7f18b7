import type { Span } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import type { JsonString } from '../../../core/json/nodes.ts';
import type { Condition } from '../conditions/condition.ts';
import { RULES } from '../rules.ts';
import { spanOf } from './components.ts';
import { CONFIG_GROWTH, openConfig, readName, type Document } from './config.ts';
import { ConditionReader } from './json-conditions.ts';
import { completeEntries } from './keys.ts';

export interface ModDocument extends Document {
  readonly name: string;
  /** By exact name. The span is the name's. */
  readonly presets: ReadonlyMap<string, { readonly span: Span; readonly conditions: readonly Condition[] }>;
}

function readMod(bytes: Uint8Array, isConfig: boolean): ModDocument {
  const { reporter, keys, text } = openConfig(bytes);
  const presets = new Map<string, { span: Span; conditions: Condition[] }>();
  if (!keys) return { reporter, name: '', presets };
  const name = readName(keys, isConfig);
  const reader = new ConditionReader(reporter, text);
  for (const preset of completeEntries(keys.get('conditionPresets', 'array')?.items, ['name'], 'preset', reporter)) {
    const title = preset.any('name') as JsonString;
    const items = preset.conditions('conditions');
    preset.get('description', 'string');
    preset.reportUnknown('A preset');
    if (!items) {
      const message = `The preset ${quote(title.value)} has no list of "conditions", so OAR skips it.`;
      reporter.add(RULES['oar-entry-incomplete'], title, message, 'Add "conditions": [].');
      continue;
    }
    const earlier = presets.get(title.value);
    if (earlier) {
      reporter.add(
        RULES['oar-preset-repeated'],
        earlier.span,
        `A later preset is also named ${quote(title.value)}, and replaces this one.`,
      );
    }
    presets.set(title.value, { span: spanOf(title), conditions: reader.list(items) });
  }
  const priority = keys.any('priority');
  if (priority) {
    const message = "OAR reads this file as a mod's, where a priority and conditions mean nothing.";
    reporter.add(
      RULES['oar-unknown-key'],
      priority,
      message,
      'A submod lies one folder deeper: OpenAnimationReplacer/<Mod>/<Submod>.',
    );
  } else keys.reportUnknown("A mod's config");
  return { reporter, name, presets };
}

export const readModConfig = perContent((bytes) => readMod(bytes, true), CONFIG_GROWTH);
export const readModUserConfig = perContent((bytes) => readMod(bytes, false), CONFIG_GROWTH);
