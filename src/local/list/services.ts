// The open list in the place of a registry, for the operations that read one pack.
import type { Services } from '../../api/operation.ts';
import { ConfigSet } from '../../core/config-set.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { uploadFromInputs } from '../../core/files/inputs.ts';
import { unsavedSource } from '../../core/resolved.ts';
import { Workers, type Job, type JobRunner } from '../../jobs/workers.ts';
import { findUses } from '../../registry/jobs.ts';
import type { Registry } from '../../registry/registry.ts';
import { LIST_SLUG } from '../protocol.ts';
import type { OpenList, Reading } from './open-list.ts';

const DEFAULT_LIMIT = 50;

/** All that those operations use of a registry. */
interface OnePack {
  readonly sources: Pick<Registry['sources'], 'peek' | 'resolve' | 'outlineOf'>;
  readonly reviews: Pick<Registry['reviews'], 'list' | 'put' | 'remove'>;
  readonly uses: Pick<Registry['uses'], 'find'>;
  readonly packs: { requireMaintainer(pack: string): void };
}

export function servicesOf(list: OpenList): Services {
  return { registry: registryOf(list) as unknown as Registry, workers: workersOfThread() as Workers };
}

/** Only the newest reading is kept, so it answers for every revision. */
export function readingOf(list: OpenList, pack: string | undefined): Reading {
  if (pack === LIST_SLUG) return list.reading;
  throw new LoadstoneError('pack-not-found', `The open list is the only pack here, and its name is "${LIST_SLUG}".`);
}

function registryOf(list: OpenList): OnePack {
  const withReviews = <Result>(pack: string, work: () => Result): Promise<Result> => {
    readingOf(list, pack);
    return Promise.resolve(work());
  };
  const changeReviews = <Result>(pack: string, work: () => Result): Promise<Result> =>
    withReviews(pack, work).finally(() => list.reassess());
  return {
    sources: {
      peek: () => undefined,
      outlineOf({ pack }) {
        const { set, revision } = readingOf(list, pack);
        return Promise.resolve({ set, resolved: { pack, revision, ...unsavedSource(set).resolved } });
      },
      async resolve({ mod, pack, files = [], root, select, deselect, codePage }) {
        const reading = (mod ?? pack) === undefined ? undefined : readingOf(list, pack);
        let set = reading?.set;
        if (!set || files.length > 0) {
          const upload = await uploadFromInputs(files, { root, select, deselect, codePage });
          const unsaved = { mod: null, files: upload.files };
          set = set?.changedTo([...set.tree.layers, unsaved], set.loadOrder) ?? new ConfigSet([unsaved]);
        }
        return { set, resolved: { pack, revision: reading?.revision, ...unsavedSource(set).resolved } };
      },
    },
    reviews: {
      list: (pack) => withReviews(pack, () => list.reviews.list()),
      put: (pack, request) => changeReviews(pack, () => list.reviews.put(request)),
      remove: (pack, id) => changeReviews(pack, () => list.reviews.remove(id)),
    },
    uses: {
      find({ pack = LIST_SLUG, kind, name, cursor, limit: take = DEFAULT_LIMIT }) {
        const { set, revision } = readingOf(list, pack);
        const [, position = '0', started] = /^(\d{1,9})-(\d+)$/.exec(cursor ?? '') ?? [];
        if (cursor !== undefined && Number(started) !== revision) {
          throw new LoadstoneError('invalid-cursor', 'The list has changed since that cursor. Start without one.');
        }
        const from = Number(position);
        const { total, uses, unread } = findUses(set, { kind, name, from, take });
        return Promise.resolve({
          items: uses.map((use) => ({ ...use, version: '' })),
          total,
          nextCursor: from + take < total ? `${from + take}-${revision}` : null,
          complete: unread.length === 0,
          unread: unread.map((file) => ({ ...file, version: '' })),
        });
      },
    },
    packs: { requireMaintainer: (pack) => void readingOf(list, pack) },
  };
}

/** This thread is the worker, and has all that was derived from the set. Only a script needs a process that can be ended. */
function workersOfThread(): Pick<Workers, 'serving'> {
  const pool = new Workers();
  const runner: JobRunner = {
    run: pool.run,
    async runOn<Input, Output>(
      job: Job<(set: ConfigSet, input: Input) => Output>,
      set: ConfigSet,
      input: Input,
    ): Promise<Awaited<Output>> {
      if (job.lane === 'scripts') return pool.runOn(job, set, input);
      const jobs = (await import(job.module)) as Record<string, NonNullable<typeof job.signature>>;
      return await jobs[job.name]!(set, input);
    },
  };
  return { serving: () => runner };
}
