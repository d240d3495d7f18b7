import type { BehaviorNames } from './behavior/names.ts';
import type { ConfigSet } from './config-set.ts';
import type { ConflictKind } from './conflicts/kind.ts';
import type { Rule } from './diagnostics/rule.ts';
import type { Diagnostic } from './diagnostics/schemas.ts';
import type { Differ } from './diff/differ.ts';
import type { Indexer, ModFile } from './files/mod-file.ts';
import type { TreeFile } from './files/tree.ts';
import type { FormCatalog } from './forms/catalog.ts';
import type { KeywordDistribution } from './forms/distribution.ts';
import type { Use } from './forms/use.ts';
import type { Question } from './question.ts';
import type { Behavior } from './schemas.ts';

/** What a format needs of a file: its exact content, what its indexer keeps of it, or only that it is there. */
export type Claim = 'bytes' | 'index' | 'path';

export interface CheckOptions {
  /** What the behaviour files offer. Names and types are checked against it when it is given. */
  readonly behavior?: Behavior;
  /** What its author calls the mod, for a hint that has to name a folder after it. */
  readonly modName?: string;
}

export interface Checked {
  readonly diagnostics: readonly Diagnostic[];
  /** The files whose meaning its rules know. */
  readonly checked: readonly TreeFile[];
}

/** What the game does when a file names a plugin that does not load. */
export interface PluginNeed {
  readonly effect: string;
  /** The file may be written to do without it, so the finding is only `possible`. */
  readonly optional?: true;
  /** Only this use is lost. If the file has a worse need of the same plugin, that one is told. */
  readonly partial?: true;
}

/** A JSON Schema for editors, served as `/schemas/<name>.json`. */
export interface EditorSchema {
  readonly name: string;
  /** Its files, in the plural. */
  readonly describes: string;
  readonly schema: object;
}

/** What a pack's summary says of a format's files. */
export interface Tally {
  readonly presets?: number;
  readonly submods?: number;
  readonly unlinkedEditorIds?: readonly string[];
}

/** A format's manifest: all that the rest of Loadstone knows of it. */
export interface Format {
  readonly name: string;
  /** A path in an archive is asked about before its Data root is known, so it may have wrapping folders in front. */
  claims(path: string): Claim | undefined;
  /** Whether the game reads this file as a config or plugin, so that replacing it is a conflict. */
  overwrites?(foldedPath: string): boolean;
  /** What a message calls one of its files, where that is less than the whole path. */
  shortName?(path: string): string | undefined;
  /** For a path that it claims as `index`. */
  indexer?(path: string): Indexer;
  /** For a path that it claims as `index`: among a whole game's files, it is enough to know that this one is there. */
  pathSuffices?(path: string): boolean;
  /** Whether an indexed file holds nothing that the format reads, so that it need not be uploaded. */
  isBlank?(file: ModFile): boolean;
  /** By their heading in docs/rules.md. */
  readonly rules: Readonly<Record<string, readonly Rule[]>>;
  check(set: ConfigSet, options: CheckOptions): Checked;
  /** Every place where its files name a form, plugin, graph variable or custom event. */
  uses?(set: ConfigSet): Iterable<Use>;
  /** For one of its uses of a plugin. Undefined if the file can do without it. */
  needsPlugin?(set: ConfigSet, use: Use): PluginNeed | undefined;
  readonly conflicts?: readonly ConflictKind[];
  tally?(set: ConfigSet): Tally;
  /** By name. They are loaded on demand, since their schemas would slow down a check. */
  questions?(): Promise<Readonly<Record<string, Question>>>;
  editorSchemas?(): Promise<readonly EditorSchema[]>;
  /** How two versions of one of its files differ, entry by entry. */
  readonly differ?: Differ;
  /** Where two JSON files differ in value. Undefined unless it can read both. */
  changedPaths?(before: ModFile, after: ModFile): { paths: string[]; truncated: boolean } | undefined;
  /** The bytes that a file holds once it is parsed, where that is far from the usual. */
  weigh?(file: ModFile): number | undefined;
  /** The files that its scripts have JContainers read: paths below Data, in lower case. */
  scriptReads?(set: ConfigSet): ReadonlySet<string>;
  /** What it tells the other formats about forms. */
  catalog?(set: ConfigSet): FormCatalog;
  /** What it tells the other formats about animation events and graph variables. */
  behaviorNames?(set: ConfigSet): BehaviorNames;
  /** What it tells them about the keywords that forms gain when the game starts. */
  distribution?(set: ConfigSet): KeywordDistribution;
}

const registered: Format[] = [];

/** `src/formats/index.ts` does this for each format, before anything is read. */
export function registerFormat(format: Format): void {
  if (registered.some(({ name }) => name === format.name)) throw new Error(`Two formats are named ${format.name}.`);
  registered.push(format);
}

export function knownFormats(): readonly Format[] {
  // With no rules, every mod would pass as clean.
  if (registered.length === 0) throw new Error('No format is registered: import src/formats/index.ts first.');
  return registered;
}
