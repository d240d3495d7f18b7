import type pg from 'pg';
import { quote } from '../../core/diagnostics/wording.ts';
import { StartupError } from '../startup-error.ts';
import { hasHistory } from './migrate.ts';

/** The newest migration of release 0.1.0, which ignored `?schema=` and kept every registry in `public`. */
const LAST_MIGRATION_IGNORING_SCHEMA = '20261225093231_game_and_content_indexes';

/** The Postgres schema that a URL names, as Prisma spells it. The driver ignores it. */
export function schemaNamedIn(databaseUrl: string | undefined): string | undefined {
  return new URLSearchParams(databaseUrl?.split('?')[1]).get('schema') || undefined;
}

/** The schema of the tables: the one that the URL names, made if need be, or else the first of the search path. */
export async function settleSchema(client: pg.ClientBase, named: string | undefined): Promise<string> {
  if (named !== undefined && named !== 'public' && !(await hasHistory(client))) {
    await refuseToHideRegistry(client, named);
    // IF NOT EXISTS would ask for the right to create even where the schema is there.
    if (!(await currentSchema(client))) await createSchema(client, named);
  }
  const schema = await currentSchema(client);
  if (schema) return schema;
  const place = named === undefined ? 'any schema of its search_path' : `the schema ${quote(named)}`;
  throw new StartupError(
    `The role in DATABASE_URL cannot use ${place}. Make it the owner of one, and name that with ?schema=.`,
  );
}

async function currentSchema(client: pg.ClientBase): Promise<string | null> {
  return (await client.query<{ name: string | null }>('SELECT current_schema() AS name')).rows[0]!.name;
}

async function createSchema(client: pg.ClientBase, name: string): Promise<void> {
  await client.query(`CREATE SCHEMA ${client.escapeIdentifier(name)}`).catch((error: pg.DatabaseError) => {
    // Another server was first, or it is there and not this role's to use.
    if (error.code !== '42P06' && error.code !== '23505') throw error;
  });
}

async function refuseToHideRegistry(client: pg.ClientBase, named: string): Promise<void> {
  const newest = await client
    .query<{ name: string }>('SELECT max(migration_name) AS name FROM public._prisma_migrations')
    .then(({ rows }) => rows[0]!.name)
    .catch(() => undefined);
  if (newest !== LAST_MIGRATION_IGNORING_SCHEMA) return;
  throw new StartupError(
    `This database has a registry in the schema "public", from a release that ignored ?schema=, and none in ${quote(named)}. ` +
      'Remove ?schema= from DATABASE_URL to go on with it.',
  );
}
