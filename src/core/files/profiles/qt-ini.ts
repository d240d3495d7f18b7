const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '0': '' };

/** The values of an INI file as Qt writes it, by `section/key` in lower case. */
export function parseQtIni(text: string): Map<string, string> {
  return new Map(Array.from(writtenValues(text), ([key, written]) => [key, valueOf(written)]));
}

/** A value that is a list. Qt puts commas between its items, quotes around one that has a comma, and `@Invalid()` for none. */
export function qtListOf(text: string, key: string): string[] | undefined {
  const written = writtenValues(text).get(key);
  if (written === undefined) return undefined;
  const items = written === '@Invalid()' ? [] : (written.match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? []);
  return items.map((item) => valueOf(item.trim())).filter((item) => item !== '');
}

function writtenValues(text: string): Map<string, string> {
  const values = new Map<string, string>();
  let section = '';
  for (const line of text.split(/[\r\n]+/).map((written) => written.trim())) {
    const equals = line.indexOf('=');
    if (line.startsWith('[') && line.endsWith(']')) section = line.slice(1, -1);
    else if (equals > 0 && !/^[;#]/.test(line)) {
      values.set(`${section}/${line.slice(0, equals).trim()}`.toLowerCase(), line.slice(equals + 1).trim());
    }
  }
  return values;
}

function valueOf(written: string): string {
  const quoted = /^"(.*)"$/s.exec(written)?.[1] ?? written;
  const bytes = /^@ByteArray\((.*)\)$/s.exec(quoted)?.[1];
  const escaped = bytes ?? quoted;
  // Qt doubles every backslash. A path with single ones was typed by hand, and means what it says.
  if (/^[a-z]:\\[^\\]/i.test(escaped)) return escaped;
  const text = escaped.replace(/\\(?:x([\da-fA-F]{1,4})|(.))/gs, (_escape, code?: string, letter?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[letter!] ?? letter!),
  );
  // A byte array holds UTF-8, one escape for each byte.
  return bytes !== undefined && /^[ -~]*$/.test(bytes) ? Buffer.from(text, 'latin1').toString('utf8') : text;
}
