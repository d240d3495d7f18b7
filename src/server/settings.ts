import { isIP } from 'node:net';
import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { StartupError } from './startup-error.ts';

export interface Settings {
  readonly host: string;
  readonly port: number;
  /** Undefined: the embedded Postgres, in `dataDir`. */
  readonly databaseUrl: string | undefined;
  readonly dataDir: string;
  readonly adminToken: string | undefined;
  /** Requests a minute for one client. 0 is no limit. */
  readonly rateLimit: number;
  readonly openSignUp: boolean;
  readonly corsOrigins: readonly string[] | '*';
  /** The addresses or ranges of proxies whose X-Forwarded-For is believed. */
  readonly trustedProxies: readonly string[];
  readonly cacheBytes: number;
  readonly logLevel: string;
  readonly logRequests: boolean;
  /** How long headers may take, and the time over which a body's speed is judged. */
  readonly stallMs: number;
}

const whole = (most: number): z.ZodType<number> => {
  const error = `must be a whole number up to ${most}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().max(most, error));
};
const flag = z.stringbool({ error: 'must be true or false' }).default(false);
const list = z.string().transform((text) => text.split(',').flatMap((entry) => entry.trim() || []));

/** As Fastify takes them. */
function isAddressRange(text: string): boolean {
  if (['loopback', 'linklocal', 'uniquelocal'].includes(text)) return true;
  const [, address = '', mask] = /^([^/]*)(?:\/(.*))?$/.exec(text) ?? [];
  const family = isIP(address);
  if (family === 0) return false;
  if (mask === undefined || (family === 4 && isIP(mask) === 4)) return true;
  return /^\d+$/.test(mask) && Number(mask) > 0 && Number(mask) <= (family === 4 ? 32 : 128);
}

/** One that names a socket's folder in its query has no host, which the driver allows. */
function isDatabaseUrl(text: string): boolean {
  return URL.canParse(text) || URL.canParse(text.replace('@/', '@host/'));
}

const environmentSchema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(65535).default(4000),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, { error: 'must start with postgres://', abort: true })
    .refine(isDatabaseUrl, 'is not a URL. In a password, write # as %23, / as %2F and ? as %3F')
    .optional(),
  LOADSTONE_DATA_DIR: z.string().default(envPaths('loadstone', { suffix: '' }).data),
  LOADSTONE_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII with no blanks')
    .optional(),
  LOADSTONE_RATE_LIMIT: whole(1e9).default(3000),
  LOADSTONE_OPEN_SIGN_UP: flag,
  LOADSTONE_CORS_ORIGINS: list.default(['*']),
  LOADSTONE_TRUSTED_PROXIES: list
    .refine(
      (entries) => entries.every(isAddressRange),
      'must be IP addresses or ranges such as 10.0.0.0/8, not host names',
    )
    .default([]),
  LOADSTONE_CACHE_MB: whole(1e6).default(256),
  LOADSTONE_LOG_LEVEL: z.enum(['silent', 'error', 'warn', 'info', 'debug']).default('info'),
  LOADSTONE_LOG_REQUESTS: flag,
  LOADSTONE_STALL_SECONDS: whole(3600).default(30),
});

/** Alone, for what needs no other setting and should not fail on one. */
export function readDataDir({ LOADSTONE_DATA_DIR }: Record<string, string | undefined>): string {
  return readSettings({ LOADSTONE_DATA_DIR }).dataDir;
}

/** An empty variable counts as unset, and blanks around a value, as cmd.exe leaves them, are dropped. */
export function readSettings(environment: Record<string, string | undefined>): Settings {
  const given = Object.keys(environmentSchema.shape).map((name) => [name, environment[name]?.trim() || undefined]);
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error)
    throw new StartupError(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'));
  return {
    host: data.HOST,
    port: data.PORT,
    databaseUrl: data.DATABASE_URL,
    dataDir: resolve(data.LOADSTONE_DATA_DIR),
    adminToken: data.LOADSTONE_ADMIN_TOKEN,
    rateLimit: data.LOADSTONE_RATE_LIMIT,
    openSignUp: data.LOADSTONE_OPEN_SIGN_UP,
    corsOrigins: data.LOADSTONE_CORS_ORIGINS.includes('*') ? '*' : data.LOADSTONE_CORS_ORIGINS,
    trustedProxies: data.LOADSTONE_TRUSTED_PROXIES,
    cacheBytes: Math.max(1, data.LOADSTONE_CACHE_MB) * 1024 * 1024,
    logLevel: data.LOADSTONE_LOG_LEVEL,
    logRequests: data.LOADSTONE_LOG_REQUESTS,
    stallMs: Math.max(1, data.LOADSTONE_STALL_SECONDS) * 1000,
  };
}
