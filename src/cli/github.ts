import type { Diagnostic } from '../core/diagnostics/schemas.ts';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

/** A workflow command, which GitHub Actions shows beside the line in a pull request. */
export function annotationOf(diagnostic: Diagnostic, file: string): string {
  const { severity, code, message, hint, line, column, endLine, endColumn } = diagnostic;
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = line === endLine && { col: column, endColumn: Math.max(column, endColumn - 1) };
  const properties = Object.entries({ file: file.replaceAll('\\', '/'), line, endLine, ...columns, title: code })
    .map(([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`)
    .join(',');
  return `::${COMMANDS[severity]} ${properties}::${escape(hint ? `${message}\n${hint}` : message, /[%\r\n]/g)}`;
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}
