import type { Server } from 'node:http';
import type { Socket } from 'node:net';

// Longer than any job's deadline, since a connection is silent while its job runs.
export const MAX_SILENCE_MS = 30 * 60_000;

/**
 * Ends connections on which nothing moves. The server's own `timeout` would make a timer for every request, so only
 * those that are open at a look get one. Node replaces it when the answer has been sent.
 */
export function dropSilentConnections(server: Server, lookEveryMs: number, silenceMs = MAX_SILENCE_MS): void {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  const timer = setInterval(() => {
    for (const socket of sockets) if (!socket.timeout) socket.setTimeout(silenceMs);
  }, lookEveryMs).unref();
  server.once('close', () => clearInterval(timer));
}
