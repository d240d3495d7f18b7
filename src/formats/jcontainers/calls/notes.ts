import { MAX_NOTES_PER_CODE } from './limits.ts';
import { NOTES, type NoteCode } from './note-codes.ts';
import type { Note } from './schemas.ts';

export type NoteDetails = Partial<Omit<Note, 'severity' | 'code' | 'message'>>;

/** A run's diagnostics. */
export class Notes {
  /** The position of the call that is running, and its function. */
  call: number | null = null;
  name = '';
  readonly #notes: Note[] = [];
  readonly #counts = new Map<NoteCode, number>();
  readonly #said = new Set<string>();

  /** Give a costly message as a function: it is not called past the cap. */
  add(code: NoteCode, message: string | (() => string), details?: NoteDetails): void {
    const count = (this.#counts.get(code) ?? 0) + 1;
    this.#counts.set(code, count);
    if (count > MAX_NOTES_PER_CODE) return;
    const text = typeof message === 'string' ? message : message();
    const prefix = this.name && `${this.name}: `;
    this.#notes.push({ severity: NOTES[code][0], code, message: prefix + text, call: this.call, ...details });
  }

  /** Said once in a run, however often it applies. */
  pluginDiffers(message: string): void {
    if (!this.#said.has(message)) this.add('jc-plugin-differs', message);
    this.#said.add(message);
  }

  list(): Note[] {
    for (const [code, count] of this.#counts) {
      if (count <= MAX_NOTES_PER_CODE) continue;
      this.#notes.findLast((note) => note.code === code)!.message +=
        ` There are ${count - MAX_NOTES_PER_CODE} more like this.`;
    }
    return this.#notes;
  }
}
