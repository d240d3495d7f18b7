import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { isContainer } from '../model/containers.ts';
import { reachableFrom } from '../model/copy.ts';
import { poolsOf } from './functions/lifetimes.ts';
import type { Game } from './game.ts';
import type { Life } from './heap.ts';
import { madeIn, type NoteDetails } from './notes.ts';
import { describeOrigin } from './origin.ts';

/** Says what stays in the save although a script may have forgotten it. */
export function reportLeaks({ heap, notes }: Game): void {
  const detailsOf = ({ id, origin }: Life): NoteDetails => ({
    call: origin.call,
    ...origin.site,
    ...(id > 0 && { object: id }),
    ...madeIn(origin),
  });
  const lives = [...heap.lives()];
  for (const life of lives.filter(({ retains }) => retains > 0)) {
    const { container, id, origin, retains, tag } = life;
    const message = (): string =>
      `The ${container.kind} ${id}, ${describeOrigin(origin)}, is still retained ${retains === 1 ? 'once' : `${retains} times`}` +
      `${tag && `, with the tag ${quote(tag)}`}. It stays in the save until it is released.`;
    notes.add('jc-still-retained', message, detailsOf(life));
  }

  const pools = poolsOf(heap);
  pools?.values.forEach((pool, slot) => {
    if (!isContainer(pool) || pool.values.length === 0) return;
    const message = `The pool ${quote(pools.keys[slot] as string)} still holds ${countOf(pool.values.length, 'object')}. Call cleanPool.`;
    const { call, site } = heap.lifeOf(pool).origin;
    notes.add('jc-pool-not-cleaned', message, { call, ...site });
  });

  const roots = lives.filter(({ retains, expiry }) => retains > 0 || expiry !== Infinity);
  const reached = reachableFrom([heap.jdb, ...roots.map(({ container }) => container)]);
  const lost = lives.find(({ container }) => !reached.has(container));
  if (lost) {
    const message =
      `Only a cycle keeps ${countOf(lives.length - reached.size, 'container')} alive, the first ${describeOrigin(lost.origin)}. ` +
      'The next load of a save frees such containers.';
    notes.add('jc-unreachable-cycle', message, detailsOf(lost));
  }
}
