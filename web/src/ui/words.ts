const NUMBER = new Intl.NumberFormat('en');
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });

export const GAMES = { skyrim: 'Skyrim', fallout4: 'Fallout 4' } as const;

export function grouped(number: number): string {
  return NUMBER.format(number);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function dayOf(iso: string): string {
  return DAY.format(new Date(iso));
}

export function sizeOf(bytes: number): string {
  if (bytes < 1024) return counted(bytes, 'byte');
  const power = Math.min(3, Math.floor(Math.log2(bytes) / 10));
  return `${(bytes / 1024 ** power).toFixed(1)} ${['KB', 'MB', 'GB'][power - 1]}`;
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Without the part that nearly all files share. */
export function shortPathOf(path: string): string {
  return path.replace(/^(SKSE|F4SE)\/Plugins\/(DAF\/)?/i, '');
}

export function shortFolderOf(path: string): string {
  return shortPathOf(path).split('/').slice(0, -1).join('/');
}

export function linesOf(text: string): string[] {
  return text
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter(Boolean);
}

export function commaSeparated(text: string): string[] {
  return linesOf(text.replaceAll(',', '\n'));
}
