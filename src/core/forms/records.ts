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
  /** A `GLOB`'s starting value, which is a float whatever its type letter says. */
  readonly globalValue?: number;
  /** An `NPC_`'s race. */
  readonly race?: string;
  /** The `NPC_` or `LVLN` that an `NPC_` is based on. */
  readonly template?: string;
  /** The `NPC_` has its template's keywords in place of its own. */
  readonly inheritsKeywords?: boolean;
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
  | 'event-data'
  /** The record holds a run-on, or an operator, that Skyrim does not have. */
  | 'unknown';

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
