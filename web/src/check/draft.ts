import type { CheckReport, UploadDiagnostic } from '../../../src/core/check/schemas.ts';
import { encodeText, fits, type Encoding } from '../../../src/core/files/encodings.ts';
import type { FileInput, UploadedFile } from '../../../src/core/files/schemas.ts';
import { encodingOf, fromBase64, PLAIN_UTF8, toBase64 } from '../files/encoding.ts';
import { createStore } from '../ui/store.ts';
import type { Dropped } from './dropped.ts';

export interface DraftFile {
  readonly original: UploadedFile;
  readonly path: string;
  /** Only of a text file. */
  readonly text: string | undefined;
  readonly encoding: Encoding;
  readonly edited: boolean;
}

export interface InstallerChoice {
  readonly select: string[];
  readonly deselect: string[];
}

export interface RequiredMod {
  readonly mod: string;
  readonly version: string;
}

/** A mod that is being checked and fixed. It lives only in this tab. */
export interface Draft {
  readonly dropped: Dropped;
  /** Of the files as they were dropped. */
  readonly firstReport: CheckReport;
  readonly files: readonly DraftFile[];
  readonly choice?: InstallerChoice;
  readonly codePage?: number;
  readonly requires?: RequiredMod[];
  /** The files as they were last downloaded or published. */
  readonly saved?: readonly DraftFile[];
}

export const draftStore = createStore<Draft | null>(null);

export function unedited(original: UploadedFile): DraftFile {
  return { original, path: original.path, text: original.content, encoding: encodingOf(original), edited: false };
}

export function changeDraft(change: Partial<Draft>): void {
  draftStore.set({ ...draftStore.get()!, ...change });
}

export function editFile(original: UploadedFile, change: Partial<Pick<DraftFile, 'path' | 'text' | 'encoding'>>): void {
  const start = unedited(original);
  const edit = (file: DraftFile): DraftFile => {
    const { path, text, encoding: wanted } = { ...file, ...change };
    const encoding = fits(text ?? '', wanted.encoding) ? wanted : PLAIN_UTF8;
    const recoded =
      encoding.encoding !== start.encoding.encoding || encoding.byteOrderMark !== start.encoding.byteOrderMark;
    return { original, path, text, encoding, edited: path !== start.path || text !== start.text || recoded };
  };
  changeDraft({ files: draftStore.get()!.files.map((file) => (file.original === original ? edit(file) : file)) });
}

export function isEdited({ files }: Draft): boolean {
  return files.some(({ edited }) => edited);
}

/** False if the user would rather keep the edits. */
export function discardDraft(): boolean {
  if (hasUnsavedEdits(draftStore.get()) && !confirm('Your edits have not been downloaded. Discard them?')) return false;
  draftStore.set(null);
  return true;
}

function hasUnsavedEdits(draft: Draft | null): boolean {
  return draft !== null && isEdited(draft) && draft.files !== draft.saved;
}

/** Animations, game archives and large plugins, which do not come back from the server, so that edits cannot be sent with them. */
export function filesLeftBehind({ files }: Draft): string[] {
  return files.filter(({ original }) => original.kind === 'indexed' && !original.base64).map(({ path }) => path);
}

export function inputOf(file: DraftFile): FileInput {
  const { path, text, encoding } = file;
  if (!file.edited || text === undefined) return { ...uploadedInputOf(file.original), path };
  return encoding === PLAIN_UTF8 ? { path, content: text } : { path, base64: toBase64(encodeText(text, encoding)) };
}

function uploadedInputOf({ path, base64, content, sha256, size }: UploadedFile): FileInput {
  if (base64 !== undefined) return { path, base64 };
  return content === undefined ? { path, sha256, size } : { path, content };
}

/** Undefined for an asset, of which only the hash is at hand. */
export function bytesOf(file: DraftFile): Uint8Array | undefined {
  const { base64, content } = inputOf(file);
  if (base64 !== undefined) return fromBase64(base64);
  return content === undefined ? undefined : encodeText(content, PLAIN_UTF8);
}

/** An installer moves files, and the author edits them where they are packed. */
export function packedDiagnostics({ diagnostics }: CheckReport): UploadDiagnostic[] {
  const packed = <Placed extends { path: string; origin?: string }>(place: Placed): Placed => ({
    ...place,
    path: place.origin ?? place.path,
  });
  return diagnostics.map((diagnostic) => ({ ...packed(diagnostic), related: diagnostic.related?.map(packed) }));
}

addEventListener('beforeunload', (event) => {
  if (hasUnsavedEdits(draftStore.get())) event.preventDefault();
});
