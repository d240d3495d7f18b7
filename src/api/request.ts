import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Client } from '../jobs/fair-queue.ts';
import type { Caller } from '../registry/caller.ts';
import type { Context, Services } from './operation.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the server before any route runs. */
    caller: Caller | null;
  }
}

const closings = new WeakMap<Socket, AbortSignal>();

export function contextOf({ registry, workers }: Services, request: FastifyRequest): Context {
  return { registry, workers: workers.serving(() => clientOf(request)), caller: request.caller };
}

function clientOf(request: FastifyRequest): Client {
  const name = request.caller ? `account ${request.caller.id}` : `address ${request.ip}`;
  return { name, gone: closingOf(request.socket) };
}

/** Of the connection, since a request's own `close` comes as soon as its body is read. */
function closingOf(socket: Socket): AbortSignal {
  let signal = closings.get(socket);
  if (!signal) {
    const controller = new AbortController();
    const abort = (): void =>
      controller.abort(new LoadstoneError('invalid-request', 'The connection ended before the answer was ready.'));
    if (socket.destroyed) abort();
    else socket.once('close', abort);
    closings.set(socket, (signal = controller.signal));
    // One GraphQL document can wait for many jobs.
    setMaxListeners(0, signal);
  }
  return signal;
}
