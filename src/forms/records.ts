import type { FormKey } from './identifier.ts';

/** What Loadstone keeps of a record's winning version. Forms are spelled `0x12EB7~Skyrim.esm`. */
export interface FormRecord {
  readonly key: FormKey;
  readonly id: string;
  /** Its signature, such as `WEAP`. */
  readonly type: string;
  readonly editorId: string | undefined;
  /** The plugin whose version wins. */
  readonly plugin: string;
  /** Its own `KWDA`. `FormCatalog.keywordsOf` also follows bases and templates. */
  readonly keywords: readonly string[];
  /** Of a `REFR` or `ACHR`. */
  readonly base?: string;
  /** A `GLOB`'s starting value. */
  readonly globalValue?: number;
  /** A `PERK`'s own conditions, without those of its entries. */
  readonly conditions?: readonly PerkCondition[];
}

export type Comparison = '==' | '!=' | '>' | '>=' | '<' | '<=';

export type RunOn =
  | 'subject'
  | 'target'
  | 'reference'
  | 'combat-target'
  | 'linked-reference'
  | 'quest-alias'
  | 'package-data'
  | 'event-data';

export interface PerkCondition {
  readonly function: number;
  /** The parameters that the function uses: a number, a form or a text. Null is no form. */
  readonly args: readonly (number | string | null)[];
  /** A parameter is an index into a quest's aliases or a package's data, where a form would be. */
  readonly indirect: boolean;
  readonly operator: Comparison;
  /** A number, or the Global that holds it. */
  readonly value: number | string;
  /** Joins this condition to the next, more tightly than AND. */
  readonly or: boolean;
  readonly swap: boolean;
  readonly runOn: RunOn;
  /** Set when it runs on a `reference`. */
  readonly reference?: string;
}
