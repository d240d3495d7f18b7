import { sizeInWords } from '../../core/files/limits.ts';

/** Why a file's content is not known. Only `corrupt` is a fault of the file. */
export interface Damage {
  readonly kind: 'corrupt' | 'no-signature' | 'unread' | 'too-large';
  /** A clause that completes "…, because". */
  readonly reason: string;
  /** In bytes from the start of the file; in XML, in characters. */
  readonly offset: number;
  readonly line?: number;
}

/** Thrown inside a reader, whose caller keeps it as the file's `Damage`. */
export class Unreadable extends Error {
  readonly damage: Damage;

  constructor(damage: Damage) {
    super(damage.reason);
    this.damage = damage;
  }
}

export function corrupt(reason: string, offset: number): Unreadable {
  return new Unreadable({ kind: 'corrupt', reason, offset });
}

export function unread(reason: string): Unreadable {
  return new Unreadable({ kind: 'unread', reason, offset: 0 });
}

export function tooLarge(subject: string, limit: number): Unreadable {
  return new Unreadable({ kind: 'too-large', reason: `${subject} more than ${sizeInWords(limit)}`, offset: 0 });
}

export function tooMany(things: string, limit: number): Unreadable {
  return new Unreadable({ kind: 'too-large', reason: `it has more than ${limit} ${things}`, offset: 0 });
}

/** Any other error is a fault of Loadstone's, and is thrown on. */
export function damageOf(error: unknown): Damage {
  if (error instanceof Unreadable) return error.damage;
  throw error;
}
