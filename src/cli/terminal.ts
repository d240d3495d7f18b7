/** Control characters, and those that reorder text: either could make a file say something else on a screen. */
// eslint-disable-next-line no-control-regex
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 } as const;

export type Style = keyof typeof STYLES;

/** Text with styles. Output is made of these, never of escape codes, so that all text can be escaped in one place. */
export type Piece = string | { readonly text: string; readonly styles: readonly Style[] };

export type Line = Piece | readonly Piece[];

export function styled(text: string, ...styles: Style[]): Piece {
  return { text, styles };
}

export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** To standard output. */
export function print(lines: readonly Line[]): void {
  write(process.stdout, lines);
}

/** To standard error: whatever is not the answer. */
export function report(lines: readonly Line[]): void {
  write(process.stderr, lines);
}

export function warn(message: string): void {
  report([[styled('warning', 'yellow', 'bold'), `: ${message}`]]);
}

/** The escapes that `print` makes are JSON's own. */
export function printJson(value: unknown, indent = 2): void {
  print(JSON.stringify(value, null, indent).split('\n'));
}

export function clearScreen(): void {
  if (process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
}

let progressShown = false;
let lastProgress = 0;

/** On a terminal, one line that is rewritten. In a log, a line every few seconds, so that a short run says nothing. */
export function progress(message: string): void {
  const { isTTY, columns } = process.stderr;
  const now = performance.now();
  if (now - lastProgress < (isTTY ? 80 : 3000)) return;
  lastProgress = now;
  if (!isTTY) return report([message]);
  process.stderr.write(`\r\x1b[K${escapeControls(message).slice(0, (columns || 80) - 1)}`);
  progressShown = true;
}

function write(stream: NodeJS.WriteStream, lines: readonly Line[]): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
  const coloured = stream.isTTY && stream.hasColors();
  const render = (piece: Piece): string => {
    if (typeof piece === 'string') return escapeControls(piece);
    const text = escapeControls(piece.text);
    return coloured ? `\x1b[${piece.styles.map((style) => STYLES[style]).join(';')}m${text}\x1b[0m` : text;
  };
  stream.write(lines.map((line) => `${[line].flat().map(render).join('')}\n`).join(''));
}
