/** Why the reading of a file stopped. */
export interface Damage {
  readonly kind: 'corrupt' | 'other-game' | 'too-large';
  /** A clause that completes "…, because". */
  readonly reason: string;
  /** In bytes from the start of the file. */
  readonly offset: number;
  /** The record that was being read, with its FormID as the file has it. */
  readonly record?: { readonly type: string; readonly formId: number };
}

/** Thrown inside the reader, which adds the place and keeps it as the file's `Damage`. */
export class Unreadable extends Error {
  readonly kind: Damage['kind'];

  constructor(kind: Damage['kind'], reason: string) {
    super(reason);
    this.kind = kind;
  }
}

export function tooMany(limit: number, things: string): Unreadable {
  return new Unreadable('too-large', `it has more than ${limit.toLocaleString('en-US')} ${things}`);
}
