import request from 'supertest';
import { expect, onTestFinished } from 'vitest';
import { startLocalServer, type LocalSettings } from '../../src/local/app.ts';
import type { Health } from '../../src/local/protocol.ts';
import { folderOf } from './archives.ts';

/** What `loadstone open` serves, until the test ends, and a client that has its secret. */
export async function openLocally(settings: Partial<LocalSettings> = {}) {
  const server = await startLocalServer({ stateFolder: folderOf({}), ...settings });
  onTestFinished(() => server.app.close());
  const client = request.agent(server.origin).auth(server.secret, { type: 'bearer' });
  const get = async (url: string) => (await client.get(url).expect(200)).body;
  return {
    ...server,
    client,
    get,
    /** The list's health, once nothing is left to do and `isReady` holds of it. */
    async health(isReady: (health: Health) => unknown = () => true) {
      let health!: Health;
      const look = async () => {
        const { progress } = await get('/local/status');
        ({ health } = await get('/local/health'));
        return !progress && !!health?.finished && !!isReady(health);
      };
      await expect.poll(look, { timeout: 90_000, interval: 100 }).toBe(true);
      return health;
    },
  };
}
