import { once } from 'node:events';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ERRORS, LoadstoneError, type Problem } from '../core/diagnostics/errors.ts';
import { wrongCall } from './arguments.ts';
import { report } from './terminal.ts';

/** A body that can be sent again, since a busy registry asks for that. */
export interface Body {
  readonly type: string;
  readonly size: number;
  chunks(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const DEFAULT_URL = 'http://127.0.0.1:4000';
const MAX_ATTEMPTS = 6;
const MAX_WAIT_SECONDS = 70;
/** Longer than the registry may take to unpack an archive. */
const SILENCE_MS = 20 * 60_000;

const REGISTRY_AWAY = 'The proxy there gets no answer from the registry. Try again later.';
const PROXY_REFUSALS = new Map([
  [413, 'The upload is larger than the proxy there lets through.'],
  [502, REGISTRY_AWAY],
  [503, REGISTRY_AWAY],
  [504, REGISTRY_AWAY],
]);

/** Joins a route's parts, escaping what is put into it: route`GET /mods/${slug}`. */
export function route(parts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return String.raw(parts, ...values.map((value) => encodeURIComponent(value)));
}

export function jsonBody(value: unknown): Body {
  const bytes = Buffer.from(JSON.stringify(value));
  return { type: 'application/json', size: bytes.length, chunks: () => [bytes] };
}

/** The registry that the environment names. It follows no redirect, so the token goes nowhere else. */
export class Client {
  readonly url: string;
  readonly #base: URL;
  readonly #token = process.env.LOADSTONE_TOKEN?.trim().replace(/^"(.*)"$/, '$1');

  constructor() {
    const written = process.env.LOADSTONE_URL?.trim() || DEFAULT_URL;
    if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) {
      throw wrongCall(`LOADSTONE_URL must be an address such as ${DEFAULT_URL}.`);
    }
    if (/[^!-~]/.test(this.#token ?? '')) throw wrongCall('LOADSTONE_TOKEN has a character in it that no token has.');
    this.#base = new URL(written);
    this.url = this.#base.origin + this.#base.pathname.replace(/\/+$/, '');
  }

  requireToken(): void {
    if (!this.#token) throw new LoadstoneError('token-required', `This needs a token for ${this.url}.`);
  }

  async json<Answer>(route: string, body?: Body): Promise<Answer> {
    const answer = parsed(await this.bytes(route, body));
    if (answer === undefined) throw this.#foreign('something other than JSON');
    return answer as Answer;
  }

  /** A mod or pack, if there is one. */
  async find<Found>(route: string): Promise<Found | undefined> {
    try {
      return await this.json<Found>(route);
    } catch (error) {
      if (error instanceof LoadstoneError && /^(mod|pack)-not-found$/.test(error.code)) return undefined;
      throw error;
    }
  }

  /** Every item of a list. */
  async all<Item>(route: string): Promise<Item[]> {
    const items: Item[] = [];
    for (let query = ''; ;) {
      const page = await this.json<{ items: Item[]; nextCursor: string | null }>(
        `${route}${route.includes('?') ? '&' : '?'}limit=1000${query}`,
      );
      items.push(...page.items);
      if (page.nextCursor === null) return items;
      query = `&cursor=${encodeURIComponent(page.nextCursor)}`;
    }
  }

  /** A refusal is thrown as the error that the registry answered. */
  async bytes(route: string, body?: Body): Promise<Buffer> {
    for (let attempt = 1; ; attempt++) {
      const [{ statusCode = 0, headers }, bytes] = await this.#exchange(route, body);
      if (statusCode < 300) return bytes;
      const wait = Number(headers['retry-after']);
      if ((statusCode === 429 || statusCode === 503) && wait <= MAX_WAIT_SECONDS && attempt < MAX_ATTEMPTS) {
        report([`The registry is busy. Trying again in ${wait} s.`]);
        await sleep(wait * 1000);
        continue;
      }
      const { type, title, status, code, detail, ...details } = (parsed(bytes) ?? {}) as Partial<Problem>;
      if (code !== undefined && Object.hasOwn(ERRORS, code)) throw new LoadstoneError(code, String(detail), details);
      const pointer = headers.location ? `, pointing to ${headers.location}` : '';
      throw this.#foreign(`status ${statusCode}${pointer}`, detail ?? PROXY_REFUSALS.get(statusCode));
    }
  }

  async #exchange(route: string, body: Body | undefined): Promise<[IncomingMessage, Buffer]> {
    const [method, path] = route.split(' ') as [string, string];
    const request = (this.#base.protocol === 'https:' ? secureRequest : plainRequest)(this.#base, {
      method,
      path: this.#base.pathname.replace(/\/+$/, '') + path,
      timeout: SILENCE_MS,
      headers: {
        ...(this.#token && { authorization: `Bearer ${this.#token}` }),
        ...(body && { 'content-type': body.type, 'content-length': body.size }),
      },
    });
    request.on('timeout', () => request.destroy(new Error('it did not answer')));
    let failure: unknown;
    // A refusal can arrive while the body is still on its way, and is the better error then.
    pipeline(body?.chunks() ?? [], request).catch((error: unknown) => request.destroy((failure = error) as Error));
    try {
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      const bytes = await buffer(response);
      if (!request.writableFinished) request.destroy();
      return [response, bytes];
    } catch (error) {
      const { code, message } = (failure ?? error) as NodeJS.ErrnoException;
      const advice = 'Start one with "loadstone serve", or set LOADSTONE_URL.';
      throw new LoadstoneError(
        'input-unreadable',
        code === 'ECONNREFUSED'
          ? `No registry answers at ${this.url}. ${advice}`
          : `The request to ${this.url} failed: ${message}.`,
      );
    }
  }

  #foreign(what: string, detail = 'Is LOADSTONE_URL the address of a Loadstone registry?'): LoadstoneError {
    return new LoadstoneError('input-unreadable', `${this.url} answered with ${what}. ${detail}`);
  }
}

function parsed(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
