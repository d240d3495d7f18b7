import type { Diagnostic } from '../diagnostics/schemas.ts';
import type { Copy } from './fomod/config.ts';
import type { ModFile } from './mod-file.ts';
import type { Installer } from './schemas.ts';

export interface UploadFile extends ModFile {
  /** Where an installer copied it from, relative to the root. */
  readonly origin?: string;
  /** The installer's line that did so. */
  readonly copy?: Copy;
  /** A plugin's bytes, if they were asked for so that a client can send them again. Never stored. */
  readonly original?: Uint8Array;
}

/** Another way to go through an installer: its core with one option, and whatever that option needs. */
export interface Alternative {
  /** The ids of the options. With none, it is the core alone. */
  readonly options: readonly string[];
  /** Those that came with them, since their group needs one. */
  readonly defaults: readonly string[];
  readonly files: readonly UploadFile[];
}

/** A mod as it would be installed, whatever door it came through. It can be sent between threads. */
export interface Upload {
  /** Relative to Data. */
  readonly files: readonly UploadFile[];
  /** The folder that was taken as Data, or that holds the installer. `.` is the top. */
  readonly root: string;
  /** About how it was packed, which the files alone no longer show. */
  readonly diagnostics: readonly Diagnostic[];
  readonly installer?: Installer;
  /** With an installer: everything in the root, as it was packed. */
  readonly installerFiles?: readonly UploadFile[];
  /** Those whose configs or plugins differ from `files`, and from each other. */
  readonly alternatives: readonly Alternative[];
}

/** What to choose, if an installer installs nothing as it is. */
export function whatToChoose({ diagnostics }: Upload): string | undefined {
  const note = diagnostics.find(({ code }) => code === 'fomod-nothing-chosen');
  return note && `${note.message} ${note.hint}`;
}
