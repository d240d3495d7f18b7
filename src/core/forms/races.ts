import type { FormKey } from './identifier.ts';

/** In the order of their numbers in a plugin. */
export const SUBGRAPH_ROLES = ['mt', 'weapon', 'furniture', 'idle', 'pipboy'] as const;
export const PERSPECTIVES = ['third', 'first'] as const;

export type SubgraphRole = (typeof SUBGRAPH_ROLES)[number];
export type Perspective = (typeof PERSPECTIVES)[number];

/** One row of a race's Subgraph Data tab. A role or perspective of null, such as Linking Only, never matches. */
export interface SubgraphData {
  readonly role: SubgraphRole | null;
  readonly perspective: Perspective | null;
  readonly behavior: string;
  readonly paths: readonly string[];
  readonly actorKeywords: readonly string[];
  readonly targetKeywords: readonly string[];
}

export interface BySex {
  readonly male?: string;
  readonly female?: string;
}

/** One plugin's record of a Fallout 4 race. Forms are spelled `0x359F4~Fallout4.esm`. */
export interface RaceVersion {
  readonly key: FormKey;
  readonly id: string;
  readonly editorId: string | undefined;
  /** The file that holds this version, or null for a draft. */
  readonly plugin: string | null;
  readonly mod: string | null;
  /** That file's masters, in lower case. */
  readonly masters: ReadonlySet<string>;
  /** The form belongs to one of the plugin's masters. */
  readonly overrides: boolean;
  readonly deleted: boolean;
  /** Undefined if the record does not say. */
  readonly playable: boolean | undefined;
  readonly skeleton: BySex;
  /** The behaviour graph project. */
  readonly project: BySex;
  readonly template: string | undefined;
  readonly addsTo: string | undefined;
  readonly entries: readonly SubgraphData[];
}
