import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { RULES_VERSION } from '../../../src/core/config-set.ts';
import { loadMod } from '../../../src/index.ts';
import { findingsOf } from '../../analysis/packs.ts';
import { EXAMPLE_SLUGS, exampleFiles } from '../../support/examples.ts';
import { packOf, uploadOf } from '../../support/files.ts';
import { readRecord } from './record.ts';

const PACKS = new URL('../../../examples/packs/', import.meta.url);

export interface FindingsRecord {
  rulesVersion: number;
  examples: Record<string, { digest: string; findings: string[] }>;
}

/** Not the product's digest: a change to that must not excuse changed findings. */
function digestOf(slugs: string[], plugins?: string[]): string {
  const files = slugs.map((slug) =>
    uploadOf(exampleFiles(slug))
      .map(({ path, base64 }) => `${path} ${base64}`)
      .sort(),
  );
  return createHash('sha256')
    .update(JSON.stringify([slugs, files, plugins]))
    .digest('hex')
    .slice(0, 16);
}

function conflictsOf(slugs: string[], plugins?: string[]): string[] {
  const pack = packOf(Object.fromEntries(slugs.map((slug) => [slug, exampleFiles(slug)])), plugins);
  return findingsOf(pack).map(
    ({ kind, certainty, parties }) =>
      `${kind} ${certainty} ${parties.map(({ mod, path }) => `${mod}:${path}`).join(' ')}`,
  );
}

export async function findInExamples(): Promise<FindingsRecord> {
  const examples: FindingsRecord['examples'] = {};
  for (const slug of EXAMPLE_SLUGS.toSorted()) {
    const { diagnostics } = (await loadMod(uploadOf(exampleFiles(slug)))).validate();
    const lines = diagnostics.map(
      ({ code, severity, path, line, column }) => `${code} ${severity} ${path}:${line}:${column}`,
    );
    examples[`mods/${slug}`] = { digest: digestOf([slug]), findings: [...lines, ...conflictsOf([slug])].sort() };
  }
  for (const name of readdirSync(PACKS)
    .filter((file) => file.endsWith('.json'))
    .sort()) {
    const { mods, plugins } = JSON.parse(readFileSync(new URL(name, PACKS), 'utf8'));
    examples[`packs/${name}`] = { digest: digestOf(mods, plugins), findings: conflictsOf(mods, plugins).sort() };
  }
  return { rulesVersion: RULES_VERSION, examples };
}

/** The examples whose files are as recorded, and whose findings are not. */
export function changedExamples(recorded: FindingsRecord, today: FindingsRecord): string[] {
  return Object.entries(today.examples)
    .filter(([name, { digest, findings }]) => {
      const was = recorded.examples[name];
      return was?.digest === digest && !isDeepStrictEqual(was.findings, findings);
    })
    .map(([name]) => name);
}

/** Why today's findings may not replace the recorded ones, if they may not. */
export function refusalOf(
  today: FindingsRecord,
  recorded: FindingsRecord = readRecord('example-findings.json'),
  releasedVersion: number = readRecord('rules-version.json'),
): string | undefined {
  const changed = changedExamples(recorded, today);
  if (changed.length === 0 || today.rulesVersion > releasedVersion) return undefined;
  return `The findings of ${changed.join(', ')} changed. Raise RULES_VERSION above ${releasedVersion}, then run: npm run generate`;
}
