import type { UploadDiagnostic } from '../../../src/core/check/schemas.ts';
import type { QuickFix } from '../files/problems.tsx';
import { setUrlQuery } from '../ui/url-state.ts';
import { editFile, type Draft } from './draft.ts';

/** What one click does about a problem, whose path is where the file is packed. */
export function quickFixOf(
  { files }: Draft,
  { path, moveTo, installerEdit, mod }: UploadDiagnostic,
): QuickFix | undefined {
  const file = files.find((each) => each.path === (installerEdit?.path ?? path));
  const text = file?.text;
  if (!file || text === undefined || mod !== undefined) return undefined;
  if (installerEdit) {
    const start = offsetIn(text, installerEdit.line, installerEdit.column);
    const end = offsetIn(text, installerEdit.endLine, installerEdit.endColumn);
    const apply = (): void => {
      editFile(file.original, { text: text.slice(0, start) + installerEdit.text + text.slice(end) });
      setUrlQuery({ file: file.path });
    };
    return { label: 'Change the installer', apply };
  }
  if (
    moveTo === undefined ||
    files.some((other) => other !== file && other.path.toLowerCase() === moveTo.toLowerCase())
  ) {
    return undefined;
  }
  const apply = (): void => {
    editFile(file.original, { path: moveTo });
    setUrlQuery({ file: moveTo });
  };
  return { label: 'Move it there', apply };
}

function offsetIn(text: string, line: number, column: number): number {
  const before = text.split(/(?<=\n|\r(?!\n))/, line - 1);
  return before.join('').length + column - 1;
}
