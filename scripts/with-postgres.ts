// Runs a command with TEST_DATABASE_URL set to a Postgres server that lasts as long as the command.
import { spawnSync } from 'node:child_process';
import { startPostgres } from '../test/support/postgres.ts';

const [command, ...args] = process.argv.slice(2);
const postgres = await startPostgres();
try {
  const env = { ...process.env, TEST_DATABASE_URL: postgres.url };
  process.exitCode = spawnSync(command!, args, { env, stdio: 'inherit' }).status ?? 1;
} finally {
  postgres.remove();
}
