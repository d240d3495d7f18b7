import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Argument, Component, WrittenEditorId, WrittenForm } from './arguments.ts';
import type { ConditionType } from './table.ts';

/** A condition as OAR reads it from a file, before any form is looked up. */
export interface Condition {
  /** As it is written. */
  readonly name: string;
  /** Of its name. */
  readonly span: Span;
  readonly line: number;
  /** Its place among the conditions of its file, from 1. */
  readonly ordinal: number;
  /** Undefined if it is unavailable, or has a `requirement`. */
  readonly type: ConditionType | undefined;
  readonly args: Readonly<Record<string, Argument>>;
  readonly children: readonly Condition[];
  readonly negated: boolean;
  readonly disabled: boolean;
  /** When it is unavailable: 0 is false whatever else it says, 1 is true and 2 is false. */
  readonly essential: number;
  /** The add-on or the newer OAR that it needs, such as `Acme 1.2`, and its other keys as JSON. */
  readonly requirement?: { readonly name: string; readonly settings: string };
  /** The reader has reported why it does not do what it says, so nothing more need be said of it. */
  readonly faulty: boolean;
}

/** These, and all within them. */
export function* everyCondition(conditions: readonly Condition[], enabledOnly = false): Iterable<Condition> {
  const pending = conditions.toReversed();
  for (let condition = pending.pop(); condition; condition = pending.pop()) {
    if (enabledOnly && condition.disabled) continue;
    yield condition;
    for (const child of condition.children.toReversed()) pending.push(child);
  }
}

export interface NamedForm {
  readonly written: WrittenForm | WrittenEditorId;
  readonly component: Component;
  /** The record types that it can be. Undefined: any. */
  readonly records: readonly string[] | undefined;
  readonly isGlobal: boolean;
}

/** The forms, keywords and Globals that it names itself. */
export function* formsIn({ type, args }: Condition): Iterable<NamedForm> {
  for (const component of type?.components ?? []) {
    const argument = args[component.key];
    if (typeof argument !== 'object') continue;
    if (argument.kind === 'form' || argument.kind === 'editorId') {
      yield { written: argument, component, records: component.records, isGlobal: false };
    } else if (argument.kind === 'global' && argument.form) {
      yield { written: argument.form, component, records: ['GLOB'], isGlobal: true };
    }
  }
}
