import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { lingerOnClose } from '../../src/server/lingering-close.ts';

/** A client that has been refused in the middle of its body, and keeps its side open. */
async function refusedClient(lingerMs: number) {
  const server = createServer((_request, response) => response.writeHead(413, { connection: 'close' }).end());
  lingerOnClose(server, lingerMs);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = connect({ host: '127.0.0.1', port: (server.address() as AddressInfo).port, allowHalfOpen: true });
  onTestFinished(() => void (client.destroy(), server.close()));
  const [accepted] = await once(server, 'connection');
  const closed = new Promise((done) => accepted.once('close', done));
  client.write('PUT / HTTP/1.1\r\nhost: a\r\ncontent-length: 1000000000\r\n\r\n');
  await once(client.resume(), 'end');
  return { client, closed };
}

it('does not reset a client that is still sending when it is refused', async () => {
  const { client } = await refusedClient(600_000);
  for (let n = 0; n < 100; n++) {
    expect(await new Promise((done) => client.write(Buffer.alloc(100_000), done))).toBeFalsy();
  }
});

it('ends the connection of a client that never leaves', async () => {
  const { closed } = await refusedClient(50);
  expect(await closed).toBe(false);
});
