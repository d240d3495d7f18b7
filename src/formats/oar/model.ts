// What OAR has loaded from a source.
import type { Span } from '../../core/diagnostics/positions.ts';
import type { StoredFile, TreeFile } from '../../core/files/tree.ts';
import type { FormContext } from './conditions/forms.ts';
import type { LinkedCondition } from './conditions/link.ts';
import type { Test, TestPool } from './conditions/tests.ts';
import type { FileSettings } from './documents/file-settings.ts';

/** What stands in for one original animation: a file, or a variants folder. */
export interface Replacement {
  readonly path: string;
  /** The file itself, or the variants. */
  readonly files: readonly TreeFile[];
  readonly isVariants: boolean;
}

export interface SubmodPlace {
  /** Its name in answers. */
  readonly folder: string;
  /** `dar` is a folder of `_CustomConditions`, and `dar-actor` one of a plugin's. */
  readonly kind: 'oar' | 'dar' | 'dar-actor';
  /** Its deciding file. Undefined for a `dar-actor` without a `user.json`, and for a dropped folder that lacks one. */
  readonly file: TreeFile | undefined;
  /** The deciding file's path, or else the folder. */
  readonly path: string;
  /** The pack's mod that supplies it, not OAR's. */
  readonly mod: string | null;
}

export interface Submod extends SubmodPlace {
  readonly file: StoredFile | undefined;
  readonly name: string;
  readonly priority: number;
  /** In the deciding file's decoded text. Undefined where the folder gives the priority. */
  readonly prioritySpan: Span | undefined;
  readonly disabled: boolean;
  readonly conditions: readonly LinkedCondition[];
  /** All of its conditions pass. */
  readonly test: Test;
  /** By original path, in lower case. */
  readonly replacements: ReadonlyMap<string, Replacement>;
}

export interface DroppedSubmod extends SubmodPlace {
  /** Why it does not load: a sentence, and the file at fault, which may be another mod's. */
  readonly cause: { readonly message: string; readonly path: string; readonly mod: string | null };
}

export interface Contender {
  readonly submod: Submod;
  /** The path that it replaces, in lower case. */
  readonly original: string;
  readonly replacement: Replacement;
  /** The submod's own, unless its settings switch this file off in some project. */
  readonly test: Test;
  /** The file's settings in each project that can use it: for a person, DefaultMale's and then DefaultFemale's. */
  readonly settings: readonly (FileSettings | undefined)[];
}

export interface OarModel {
  /** Those that load, disabled or not: highest priority first, then by folder in lower case. */
  readonly submods: readonly Submod[];
  readonly dropped: readonly DroppedSubmod[];
  /** The enabled submods of each original path in lower case, in the order of `submods`. */
  readonly contenders: ReadonlyMap<string, readonly Contender[]>;
  /** Those of them that have settings. */
  readonly withSettings: readonly Contender[];
  readonly pool: TestPool;
  readonly forms: FormContext;
}
