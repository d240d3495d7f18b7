import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { afterAll, expect } from 'vitest';
import { exportRegistry } from '../../src/registry/transfer/export.ts';
import { importRegistry } from '../../src/registry/transfer/import.ts';
import { DAF, uploadOf, type Contents } from '../support/files.ts';
import { startServer, type TestServer } from '../support/server.ts';

export type Client = TestServer['admin'];

export const VARIABLES = `${DAF}/varData/M/take.json`;
export const PRESET = `${DAF}/animData/M/pickup.json`;

/** A correct mod, whose one duration tells its versions apart. */
export const modOf = (durationMs: number): Contents => ({
  [VARIABLES]: { durationMs },
  [PRESET]: { events: [5], animations: ['Take'], variables: ['take'], durations: ['durationMs'] },
});

export const notes = (text: string): Contents => ({ 'notes.txt': text });

export async function signUp(server: Pick<TestServer, 'admin' | 'as'>, name: string) {
  const { body } = await server.admin.post('/accounts').send({ name }).expect(201);
  return Object.assign(server.as(body.token), { token: body.token as string });
}

/** One server for the tests of a file, and a client for each of these new accounts. */
export async function registryWith<Name extends string>(...names: Name[]) {
  const server = await startServer();
  afterAll(server.stop);
  const clients = {} as Record<Name, Client>;
  for (const name of names) clients[name] = await signUp(server, name);
  return { server, ...clients };
}

export function put(client: Client, mod: string, version: string, contents: Contents, more: object = {}) {
  return client
    .put(`/mods/${mod}/versions/${encodeURIComponent(version)}`)
    .send({ files: uploadOf(contents), ...more });
}

export async function publish(client: Client, mod: string, version: string, contents: Contents, more: object = {}) {
  const reply = await put(client, mod, version, contents, more);
  expect(reply.status, JSON.stringify(reply.body)).toBe(201);
  return reply.body;
}

export function evaluate(client: Client, source: object) {
  return client.post('/evaluate').send({ source, variables: 'M/take', duration: 'durationMs', snapshot: {} });
}

export const pins = (...mods: string[]) => mods.map((mod) => ({ mod, version: '1' }));

/** A reply's status and code, for one-line assertions. */
export async function failure(request: PromiseLike<{ status: number; body: { code?: string } }>) {
  const { status, body } = await request;
  return `${status} ${body.code}`;
}

export async function bytesAt(client: Client, url: string) {
  return (await client.get(url).responseType('blob').expect(200)).body as Buffer;
}

/** Follows a list's cursors to its end. */
export async function everyItem(client: Client, url: string, limit: number) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const { body } = await client.get(url).query({ limit, cursor }).expect(200);
    items.push(...body.items);
    cursor = body.nextCursor;
  }
  return items;
}

export async function exportOf({ database }: TestServer) {
  const output = new PassThrough();
  return (await Promise.all([buffer(output), exportRegistry(database.prisma, output)]))[0];
}

export const importInto = ({ database }: TestServer, bytes: Buffer) =>
  importRegistry(database.prisma, Readable.from([bytes]));
