import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';

/** A Postgres server on which tests may make databases. Unset, they use the embedded one. */
export const SERVER_URL = process.env.TEST_DATABASE_URL;

export async function queryServer(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'loadstone-test-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}

/** An empty database, as the settings that point to it. */
export async function scratchDatabase(kind: 'server' | 'embedded' = SERVER_URL ? 'server' : 'embedded') {
  if (kind === 'embedded') {
    const folder = scratchFolder();
    const template = inject('embeddedTemplate');
    if (template) cpSync(template, folder.path, { recursive: true });
    return { env: { LOADSTONE_DATA_DIR: folder.path, DATABASE_URL: '' }, remove: async () => folder.remove() };
  }
  const name = `loadstone_test_${randomUUID().replaceAll('-', '')}`;
  await queryServer(SERVER_URL!, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(SERVER_URL!), { pathname: name }).href;
  return {
    env: { DATABASE_URL: url },
    remove: async () => void (await queryServer(SERVER_URL!, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}
