import { buildApp } from './app.ts';
import { readSettings } from './settings.ts';

export interface ServeOptions {
  /** Publish the bundled examples if the registry is empty. */
  readonly examples: boolean;
}

/** Serves until the process is told to stop. */
export async function serve(_options: ServeOptions): Promise<void> {
  const settings = readSettings(process.env);
  const { app, newAdminToken } = await buildApp(settings);
  await app.listen({ host: settings.host, port: settings.port });
  if (newAdminToken) console.log(newAdminToken);
  await new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
  await app.close();
}
