import { quote } from '../../../../core/diagnostics/wording.ts';
import { isContainer, JArray, KeyedMap, type Container } from '../../model/containers.ts';
import type { Game } from '../game.ts';
import type { Heap } from '../heap.ts';
import { define, maybe, object, text, type JcFunction } from './signature.ts';

const POOLS_KEY = '__tempPools';
const TAG = text('tag', '');

export function poolsOf({ jdb }: Heap): KeyedMap | undefined {
  const pools = jdb.get(POOLS_KEY);
  return isContainer(pools) && pools.kind === 'JMap' ? pools : undefined;
}

function retain({ heap, notes }: Game, container: Container, tag: string): Container {
  const life = heap.lifeOf(container);
  if (tag === '' && life.tag !== '') {
    const message =
      `The object keeps its tag ${quote(life.tag)}, as the manual says. The plugin erases it when no tag is given, ` +
      'so that releaseObjectsWithTag misses the object. Give the tag every time.';
    notes.add('jc-plugin-differs', message);
  }
  heap.retain(life, tag);
  return container;
}

function release({ heap, notes }: Game, container: Container | null): null {
  if (container && !heap.release(heap.lifeOf(container))) {
    const message = 'The object is not retained, so nothing happened. A release never takes it out of a container.';
    notes.add('jc-not-retained', message, { object: heap.identify(container) });
  }
  return null;
}

function releaseAndRetain(
  game: Game,
  previous: Container | null,
  next: Container | null,
  tag: string,
): Container | null {
  if (previous === next) return next;
  release(game, previous);
  return next && retain(game, next, tag);
}

function releaseTagged({ heap, budget }: Game, tag: string): void {
  const lives = heap.tagged(tag);
  budget.spend(lives.size);
  for (const life of lives) heap.release(life, life.retains);
}

function addToPool(game: Game, container: Container, name: string): Container {
  if (!game.allowsKey(name)) return container;
  if (/[.[]/.test(name)) game.notes.pluginDiffers('The plugin never cleans a pool whose name has a dot or a [.');
  if (game.heap.jdb.get(POOLS_KEY) === undefined) game.put(game.heap.jdb, POOLS_KEY, new KeyedMap('JMap'));
  const pools = poolsOf(game.heap);
  const pool = pools?.get(name);
  if (!pools) game.notes.add('jc-storage-clash', `The JDB key "${POOLS_KEY}" holds no JMap, so there can be no pools.`);
  else if (pool instanceof JArray) game.splice(pool, pool.values.length, 0, [container]);
  else game.put(pools, name, new JArray([container]));
  return container;
}

export const LIFETIME_FUNCTIONS: readonly JcFunction[] = [
  define(
    'JValue.retain',
    [object(), TAG],
    'object',
    'Keeps the object alive until it is released, and gives it.',
    retain,
  ),
  define('JValue.release', [maybe('object')], 'object', 'Undoes one retain, and gives 0.', release),
  define(
    'JValue.releaseAndRetain',
    [maybe('previous'), maybe('object'), TAG],
    'object',
    'Releases one object, then retains and gives the other. If they are the same, nothing happens.',
    releaseAndRetain,
  ),
  define(
    'JValue.releaseObjectsWithTag',
    [text('tag')],
    null,
    'Undoes every retain of every object with this tag, in any letter case.',
    releaseTagged,
  ),
  define(
    'JValue.zeroLifetime',
    [object()],
    'object',
    'Cuts an unowned object’s grace to 2 seconds, and gives it.',
    ({ heap }, container) => {
      heap.shortenGrace(heap.lifeOf(container));
      return container;
    },
  ),
  define(
    'JValue.addToPool',
    [object(), text('pool')],
    'object',
    'Lets the pool own the object, and gives it.',
    addToPool,
  ),
  define('JValue.cleanPool', [text('pool')], null, 'Removes the pool from JDB.', (game, name) => {
    const pools = poolsOf(game.heap);
    if (pools && game.allowsKey(name)) game.remove(pools, name);
  }),
];
