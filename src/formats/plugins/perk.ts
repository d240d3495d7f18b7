import { CONDITION_FUNCTIONS } from '../../core/forms/condition-functions.ts';
import type { Comparison, PerkCondition, RunOn } from '../../core/forms/records.ts';
import { tooMany } from './damage.ts';
import { signature, type Fields } from './fields.ts';
import type { PluginGame } from './header.ts';
import { MAX_LISTED_FIELDS } from './limits.ts';

/** A `CTDA` as its eight words, undecoded so that a later release can understand more of it. */
interface StoredCondition {
  readonly words: readonly number[];
  text1?: string;
  text2?: string;
}

export interface StoredPerk {
  readonly conditions: StoredCondition[];
  entryConditions: number;
}

const [CTDA, CIS1, CIS2, PRKE] = ['CTDA', 'CIS1', 'CIS2', 'PRKE'].map(signature);

/** Takes a `PERK`'s fields in order. */
export class PerkReader {
  readonly stored: StoredPerk = { conditions: [], entryConditions: 0 };
  #inEntries = false;

  read(fields: Fields): void {
    const { conditions } = this.stored;
    const last = conditions.at(-1);
    if (fields.type === PRKE) this.#inEntries = true;
    else if (this.#inEntries) this.stored.entryConditions += fields.type === CTDA ? 1 : 0;
    else if (fields.type === CIS1 && last) last.text1 = fields.text();
    else if (fields.type === CIS2 && last) last.text2 = fields.text();
    else if (fields.type === CTDA) {
      if (conditions.length === MAX_LISTED_FIELDS) throw tooMany(MAX_LISTED_FIELDS, 'conditions in one perk');
      conditions.push({ words: Array.from({ length: 8 }, (_, word) => fields.u32(word * 4)) });
    }
  }
}

const OPERATORS: readonly Comparison[] = ['==', '!=', '>', '>=', '<', '<='];
const RUN_ONS: readonly RunOn[] = [
  'subject',
  'target',
  'reference',
  'combat-target',
  'linked-reference',
  'quest-alias',
  'package-data',
  'event-data',
];
const [OR, USE_ALIASES, USE_GLOBAL, USE_PACKAGE_DATA, SWAP] = [0x01, 0x02, 0x04, 0x08, 0x10];
const INDEXABLE = new Set(['ObjectRef', 'Actor', 'Package']);

export function floatFromBits(bits: number): number {
  return new Float32Array(Uint32Array.of(bits).buffer)[0]!;
}

export function decodeCondition(
  { words, text1, text2 }: StoredCondition,
  game: PluginGame,
  spell: (formId: number) => string,
): PerkCondition {
  const [flags = 0, value = 0, functionWord = 0, first = 0, second = 0, runOnWord = 0, reference = 0] = words;
  const id = functionWord & 0xffff;
  const parameters = game === 'skyrim' ? CONDITION_FUNCTIONS.get(id)?.parameters : undefined;
  const texts = [text1, text2];
  const isIndex = (type: string): boolean => (flags & (USE_ALIASES | USE_PACKAGE_DATA)) !== 0 && INDEXABLE.has(type);
  // Without a function's types, the words that are set still tell one call from another.
  const used = parameters?.length ?? (second || text2 ? 2 : first || text1 ? 1 : 0);
  const args = [first, second].slice(0, used).map((word, position) => {
    const parameter = parameters?.[position];
    if (parameter?.takes === 'form' && !isIndex(parameter.type)) return word & 0xffffff ? spell(word) : null;
    return texts[position] ?? (parameter?.type === 'Float' ? floatFromBits(word) : word | 0);
  });
  const operator = OPERATORS[(flags >> 5) & 7];
  const runOn = (operator && RUN_ONS[runOnWord]) ?? 'unknown';
  return {
    function: id,
    args,
    indirect: parameters?.some(({ type }) => isIndex(type)) ?? false,
    operator: operator ?? '==',
    value: flags & USE_GLOBAL ? spell(value) : floatFromBits(value),
    or: (flags & OR) !== 0,
    swap: (flags & SWAP) !== 0,
    runOn,
    ...(runOn === 'reference' && reference & 0xffffff ? { reference: spell(reference) } : {}),
  };
}
