import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const MODS = fileURLToPath(new URL('../../examples/mods', import.meta.url));

export const EXAMPLE_SLUGS = readdirSync(MODS).filter((name) => !name.endsWith('.json'));

/** The files of example mods, laid over each other. */
export function exampleFiles(...slugs: string[]): Record<string, Buffer> {
  const files = slugs.flatMap((slug) =>
    readdirSync(join(MODS, slug), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [relative(join(MODS, slug), file).replaceAll('\\', '/'), readFileSync(file)]),
  );
  return Object.fromEntries(files);
}
