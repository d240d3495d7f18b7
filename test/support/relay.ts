import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Stands between a server and the test's own Postgres, as a router does. */
export async function startRelay(postgresUrl: string) {
  const url = new URL(postgresUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets: Socket[] = [];
  const relay = createServer((near) => {
    const far = connect(target);
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.port = String((relay.address() as AddressInfo).port);
  return {
    url: url.href,
    /** The open connections stay open and carry nothing more. New ones work. */
    forget: () => sockets.forEach((socket) => socket.unpipe()),
    close() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
