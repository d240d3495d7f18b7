import type { LineIndex, Span } from '../../core/diagnostics/positions.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { FormIdentifier } from '../../core/forms/identifier.ts';
import type { GameEvent } from './events.ts';
import type { FilterName } from './presets/filters.ts';
import type { VariableFile } from './variables/load.ts';

/** What DAF holds once the game has started. */
export interface DafConfig {
  /** Those that load, in the order in which they do. */
  readonly presets: readonly Preset[];
  /** The same presets by `eventKey`, in the same order. */
  readonly presetsByEvent: ReadonlyMap<string, readonly Preset[]>;
  readonly brokenPresets: readonly BrokenPreset[];
  /** Every one that a preset could name, whether or not it is valid or named. */
  readonly variableFiles: readonly VariableFileEntry[];
  /** By name, which is case-sensitive. */
  readonly groups: ReadonlyMap<string, FormGroup>;
}

export interface Preset {
  readonly file: TreeFile;
  /** Turns this preset's spans into lines and columns. */
  readonly lines: LineIndex;
  /** Its position in `DafConfig.presets`. On a tie the lowest is likely to win. */
  readonly order: number;
  /** The lowest wins. */
  readonly priority: number;
  /** The value of `priority`. Undefined if the key is absent. If the game ignores the value, `priority` is 0. */
  readonly prioritySpan: Span | undefined;
  /** The root object, braces included. */
  readonly span: Span;
  /** Without repeats, and not empty. */
  readonly events: readonly GameEvent[];
  /** Only those that have an entry, in the order of `FILTER_NAMES`. All must pass. */
  readonly filters: readonly Filter[];
  readonly steps: readonly Step[];
  readonly delayMs: number;
  /** `delay` is a positive integer, and not `true`. */
  readonly numericDelay: boolean;
  readonly attachNode: string | undefined;
}

/** It passes if it has no includes or any include matches, and no exclusion matches. */
export interface Filter {
  readonly name: FilterName;
  /** Its list. */
  readonly span: Span;
  readonly include: readonly FilterEntry[];
  readonly exclude: readonly FilterEntry[];
}

/** One item of a filter's list. It matches if any of its values does. */
export interface FilterEntry {
  /** As it is written, without its `!`. */
  readonly text: string;
  readonly span: Span;
  readonly group: FormGroup | undefined;
  /** By `FilterValue.key`, and never empty. Entries that name one group share one map. */
  readonly values: ReadonlyMap<string, FilterValue>;
}

export interface FilterValue {
  /** `FormCatalog.keyOf` the form, or in `form_types` the signature in upper case. */
  readonly key: string;
  /** A spelling that a snapshot accepts: the identifier as it is written, or the signature. */
  readonly text: string;
  /** Undefined in `form_types`. */
  readonly form: FormIdentifier | undefined;
  /** An EditorID that no plugin at hand links to a FormID. A snapshot gives it as `editorId`, and others as `id`. */
  readonly unlinked: boolean;
}

export interface Step {
  readonly animation: string;
  /** Why it plays nothing, if it is an IDLE record that does not resolve. */
  readonly unresolved: string | undefined;
  readonly variables: VariableFileEntry | undefined;
  /** Where the preset names that file. */
  readonly variablesSpan: Span | undefined;
  /** Milliseconds, or the name of a definition in `variables`. */
  readonly duration: number | string;
}

/** A preset in animData that DAF drops, or does not even open. */
export interface BrokenPreset {
  readonly file: TreeFile;
  /** Empty if its faults hide them. */
  readonly events: readonly GameEvent[];
  /** Not empty. */
  readonly causes: readonly BreakCause[];
}

export interface BreakCause {
  readonly kind:
    | 'invalid-preset'
    | 'missing-variables'
    | 'invalid-variables'
    | 'missing-duration'
    | 'empty-group'
    | 'bad-form'
    | 'missing-plugin';
  /** The error in the preset, with its message, place and fix. */
  readonly diagnostic: Diagnostic;
  /** The other file that brings it about: a variable file, a group or a plugin. See its `mod` and `overwrote`. */
  readonly culprit: TreeFile | undefined;
  /** What is wrong in `culprit` itself, if anything is. */
  readonly origin?: Diagnostic | undefined;
  /** For `missing-plugin`: the one that the load order lacks, named by the preset or by `culprit`. */
  readonly plugin?: string;
}

export interface VariableFileEntry {
  readonly file: TreeFile;
  /** `MyMod/take`. */
  readonly name: string;
  /** The game would refuse it here, for its own faults or for a form or plugin that this source lacks. */
  readonly refused: boolean;
  /** Every preset that names it, whether or not that preset loads. */
  readonly namedBy: readonly TreeFile[];
  /** The names that those presets take from it as durations. */
  readonly durations: ReadonlySet<string>;
  readonly loaded: VariableFile;
}

export interface FormGroup {
  readonly file: TreeFile;
  readonly name: string;
  /** The lines that resolve, by `FilterValue.key`. */
  readonly values: ReadonlyMap<string, FilterValue>;
}
