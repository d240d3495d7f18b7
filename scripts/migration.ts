// Compares prisma/schema.prisma with the database that the migrations build.
//   tsx scripts/migration.ts --check fails, and prints the missing SQL, if they differ
//   tsx scripts/migration.ts NAME    writes that SQL as a new migration
// It uses Prisma's WebAssembly engine, so it needs neither a Postgres server nor the native engine's download.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';

const MIGRATIONS = new URL('../prisma/migrations/', import.meta.url);

async function migratedDatabase(): Promise<PGlite> {
  const database = await PGlite.create();
  const folders = readdirSync(MIGRATIONS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const name of folders.map((folder) => folder.name).sort()) {
    await database.exec(readFileSync(new URL(`${name}/migration.sql`, MIGRATIONS), 'utf8'));
  }
  return database;
}

/** What would bring the database to the schema, or undefined if it is there. */
async function missingSql(database: PGlite): Promise<string | undefined> {
  const wasm = readFileSync(new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm')));
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();

  const content = readFileSync(new URL('../prisma/schema.prisma', import.meta.url), 'utf8');
  const files = [{ path: 'schema.prisma', content }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
  const engine = await glue.SchemaEngine.new({ datamodels: [['schema.prisma', content]] }, () => {}, adapter);
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? undefined : stdout;
}

const name = process.argv[2] === '--check' ? undefined : process.argv[2];
if (name !== undefined && !/^[a-z][a-z0-9_]*$/.test(name)) {
  console.error('Name the migration with lower-case letters, digits and underscores.');
  process.exit(2);
}

const database = await migratedDatabase();
const sql = await missingSql(database);
await database.close();

if (sql === undefined) {
  console.log('The migrations match the schema.');
} else if (name === undefined) {
  console.error(`The schema has changes that no migration makes. Run this again with a name to write them:\n\n${sql}`);
  process.exitCode = 1;
} else {
  const folder = `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`;
  mkdirSync(new URL(folder, MIGRATIONS));
  writeFileSync(new URL(`${folder}/migration.sql`, MIGRATIONS), sql);
  console.log(`Wrote prisma/migrations/${folder}/migration.sql`);
}
