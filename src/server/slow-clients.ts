import { STATUS_CODES, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { LoadstoneError, problemOf } from '../core/diagnostics/errors.ts';
import { PROBLEM_TYPE } from '../routes/problem.ts';

export const MIN_BODY_BYTES_PER_SECOND = 1024;

interface Progress {
  latest?: ServerResponse;
  atLastLook?: { readonly response: ServerResponse; readonly bytesRead: number };
}

/** Ends requests whose body crawls. A cap on the whole request's time would also end large, honest uploads. */
export function dropSlowBodies(server: Server, stallMs: number): void {
  const connections = new Map<Socket, Progress>();
  server.on('connection', (socket) => {
    connections.set(socket, {});
    socket.once('close', () => connections.delete(socket));
  });
  server.on('request', ({ socket }, response) => {
    const progress = connections.get(socket);
    if (progress) progress.latest = response;
  });

  const leastBytes = (MIN_BODY_BYTES_PER_SECOND * stallMs) / 1000;
  const look = (): void => {
    for (const [socket, progress] of connections) {
      const { latest: response, atLastLook } = progress;
      // A paused socket is waiting for the server, not for the client.
      const waiting = response && !response.req.complete && !socket.isPaused();
      progress.atLastLook = waiting ? { response, bytesRead: socket.bytesRead } : undefined;
      if (!waiting || atLastLook?.response !== response || socket.bytesRead - atLastLook.bytesRead >= leastBytes)
        continue;
      if (response.headersSent) socket.destroy();
      else
        refuse(
          socket,
          new LoadstoneError(
            'request-timeout',
            `The body came slower than ${MIN_BODY_BYTES_PER_SECOND} bytes a second.`,
          ),
        );
    }
  };
  const timer = setInterval(look, stallMs).unref();
  server.once('close', () => clearInterval(timer));
}

/** For what fails before there is a request: headers that are malformed, too long or too slow. */
export function refuseConnection({ code }: { readonly code: string }, socket: Socket): void {
  refuse(
    socket,
    code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? new LoadstoneError('request-timeout', 'The headers took too long to arrive.')
      : code === 'HPE_HEADER_OVERFLOW'
        ? new LoadstoneError('limit-exceeded', 'The URL and headers are too long.')
        : new LoadstoneError('invalid-request', 'This is not a well-formed HTTP request.'),
  );
}

function refuse(socket: Socket, error: LoadstoneError): void {
  const problem = problemOf(error);
  const body = JSON.stringify(problem);
  const head = `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}\r\nconnection: close\r\ncontent-type: ${PROBLEM_TYPE}`;
  if (socket.writable) socket.write(`${head}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  socket.destroy();
}
