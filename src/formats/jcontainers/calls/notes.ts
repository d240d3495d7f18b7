import type { Severity } from '../../../core/diagnostics/schemas.ts';
import { MAX_NOTES_PER_CODE } from './limits.ts';
import { NOTES, type NoteCode } from './note-codes.ts';
import { NO_ORIGIN, type Origin, type Site } from './origin.ts';

export interface Note extends Partial<Site> {
  severity: Severity;
  code: string;
  message: string;
  call: number | null;
  object?: number;
  madeBy?: number;
  madeAt?: Site;
}

export type NoteDetails = Partial<Omit<Note, 'severity' | 'code' | 'message'>>;

/** So that one line in a loop does not use up the room of all the others. */
const MAX_NOTES_PER_SITE = 3;

/** What one of the request's calls has raised at one site, under one code. */
interface Repeats {
  readonly call: number | null;
  readonly notes: Note[];
  count: number;
}

function countRepeats({ notes, count }: Repeats): void {
  if (notes.length > 0 && count > notes.length) notes.at(-1)!.message += ` It happened ${count} times here.`;
}

/** Where a container was made, for a note about it. */
export function madeIn({ call, site }: Origin): NoteDetails {
  return { ...(call !== null && { madeBy: call }), ...(site && { madeAt: site }) };
}

/** A run's diagnostics. */
export class Notes {
  /** What is running. */
  origin = NO_ORIGIN;
  readonly #notes: Note[] = [];
  readonly #counts = new Map<string, number>();
  readonly #repeats = new Map<Site, Map<string, Repeats>>();
  readonly #said = new Set<string>();

  /** Give a costly message as a function: it is not called past the cap. */
  add(code: NoteCode, message: string | (() => string), details?: NoteDetails): void {
    this.report(code, NOTES[code][0], message, details);
  }

  /** As `add`, for a code that is not JContainers' own. */
  report(code: string, severity: Severity, message: string | (() => string), details?: NoteDetails): void {
    const { call, name, site } = this.origin;
    const repeats = site && code !== 'jc-lua-print' ? this.#repeatsAt(site, code) : undefined;
    if (repeats && ++repeats.count > MAX_NOTES_PER_SITE && repeats.notes.length > 0) return;
    const count = (this.#counts.get(code) ?? 0) + 1;
    if (count > MAX_NOTES_PER_CODE) return void this.#counts.set(code, count);
    const text = (name && `${name}: `) + (typeof message === 'string' ? message : message());
    if (repeats?.notes.some((note) => note.message === text)) return;
    this.#counts.set(code, count);
    // Inside a script the place is the script's, also where the details have one in a document.
    const note: Note = { severity, code, message: text, call, ...details, ...(site && { path: undefined, ...site }) };
    this.#notes.push(note);
    repeats?.notes.push(note);
  }

  /** Said once in a run, however often it applies. */
  pluginDiffers(message: string): void {
    if (!this.#said.has(message)) this.add('jc-plugin-differs', message);
    this.#said.add(message);
  }

  list(): Note[] {
    for (const byCode of this.#repeats.values()) byCode.forEach(countRepeats);
    for (const [code, count] of this.#counts) {
      if (count <= MAX_NOTES_PER_CODE) continue;
      this.#notes.findLast((note) => note.code === code)!.message +=
        ` There are ${count - MAX_NOTES_PER_CODE} more like this.`;
    }
    return this.#notes;
  }

  #repeatsAt(site: Site, code: string): Repeats {
    let byCode = this.#repeats.get(site);
    if (!byCode) this.#repeats.set(site, (byCode = new Map<string, Repeats>()));
    let repeats = byCode.get(code);
    if (repeats?.call !== this.origin.call) {
      if (repeats) countRepeats(repeats);
      byCode.set(code, (repeats = { call: this.origin.call, notes: [], count: 0 }));
    }
    return repeats;
  }
}
