import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { isContainer } from '../model/containers.ts';
import { reachableFrom } from '../model/copy.ts';
import { poolsOf } from './functions/lifetimes.ts';
import type { Game } from './game.ts';
import type { Life } from './heap.ts';
import type { NoteDetails } from './notes.ts';

/** Says what stays in the save although a script may have forgotten it. */
export function reportLeaks({ heap, notes }: Game, origin: (madeBy: number | null) => string): void {
  const detailsOf = ({ id, madeBy }: Life): NoteDetails => ({
    call: madeBy,
    ...(id > 0 && { object: id }),
    ...(madeBy !== null && { madeBy }),
  });
  const lives = [...heap.lives()];
  for (const life of lives.filter(({ retains }) => retains > 0)) {
    const { container, id, madeBy, retains, tag } = life;
    const message = (): string =>
      `The ${container.kind} ${id}, ${origin(madeBy)}, is still retained ${retains === 1 ? 'once' : `${retains} times`}` +
      `${tag && `, with the tag ${quote(tag)}`}. It stays in the save until it is released.`;
    notes.add('jc-still-retained', message, detailsOf(life));
  }

  const pools = poolsOf(heap);
  pools?.values.forEach((pool, slot) => {
    if (!isContainer(pool) || pool.values.length === 0) return;
    const message = `The pool ${quote(pools.keys[slot] as string)} still holds ${countOf(pool.values.length, 'object')}. Call cleanPool.`;
    notes.add('jc-pool-not-cleaned', message, { call: heap.lifeOf(pool).madeBy });
  });

  const roots = lives.filter(({ retains, expiry }) => retains > 0 || expiry !== Infinity);
  const reached = reachableFrom([heap.jdb, ...roots.map(({ container }) => container)]);
  const lost = lives.find(({ container }) => !reached.has(container));
  if (lost) {
    const message =
      `Only a cycle keeps ${countOf(lives.length - reached.size, 'container')} alive, the first ${origin(lost.madeBy)}. ` +
      'The next load of a save frees such containers.';
    notes.add('jc-unreachable-cycle', message, detailsOf(lost));
  }
}
