import type { Prisma, PrismaClient } from '../generated/client.ts';
import type { Workers } from '../jobs/workers.ts';
import { CHANGES_CHANNEL, type Changes, type Topic } from './changes.ts';

const WRITE_TIMEOUT_MS = 10 * 60_000;

/** What every service is built from. */
export interface Store {
  readonly prisma: PrismaClient;
  readonly workers: Workers;
  readonly changes: Changes;
}

/** The client, or a transaction. The embedded database has one connection, so inside a transaction use only that. */
export type Db = Prisma.TransactionClient;

export type Announce = (topic: Topic) => void;

/** One transaction. What it announces reaches other servers when it commits, and this one before the call returns. */
export async function write<Result>(
  { prisma, changes }: Pick<Store, 'prisma' | 'changes'>,
  work: (tx: Db, announce: Announce) => Promise<Result>,
  timeout = WRITE_TIMEOUT_MS,
): Promise<Result> {
  const topics = new Set<Topic>();
  try {
    return await prisma.$transaction(
      async (tx) => {
        const result = await work(tx, (topic) => topics.add(topic));
        if (topics.size > 0) {
          await tx.$executeRaw`SELECT pg_notify(${CHANGES_CHANNEL}, topic) FROM unnest(${[...topics]}::text[]) AS topic`;
        }
        return result;
      },
      { timeout },
    );
  } finally {
    // Also after a failure, which may be a commit whose answer was lost.
    for (const topic of topics) changes.received(topic);
  }
}
