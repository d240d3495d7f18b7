import type { Server } from 'node:http';

const LINGER_MS = 2000;

/**
 * Waits a moment between a connection's last answer and its end. Ending it with a body unread sends a reset, and a client
 * that is still sending then loses the refusal: nginx answers 502 in its place.
 */
export function lingerOnClose(server: Server, lingerMs = LINGER_MS): void {
  server.on('connection', (socket) => {
    // Node calls it after an answer that says "Connection: close".
    socket.destroySoon = (): void => {
      socket.end(() => {
        const timer = setTimeout(() => socket.destroy(), lingerMs).unref();
        socket.once('close', () => clearTimeout(timer));
      });
    };
  });
}
