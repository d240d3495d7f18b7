import type { Container } from '../model/containers.ts';
import type { JcFunction, Parameter } from './functions/signature.ts';
import type { Game } from './game.ts';
import { SECOND } from './heap.ts';
import { madeIn } from './notes.ts';
import { describeOrigin, describeSite } from './origin.ts';

/** The container that an argument names. Null, with a diagnostic, if it acts as 0. */
export function objectFor(
  game: Game,
  id: number,
  { name, needs }: Parameter,
  { probes }: JcFunction,
): Container | null {
  const { heap, notes } = game;
  const life = heap.find(id);
  if (!life) {
    if (id !== 0) reportDead(game, id, probes);
    else if (needs) notes.add('jc-zero-object', `"${name}" is 0, which is no object, so the call gave its default.`);
    return null;
  }
  const { container } = life;
  if (needs && needs !== 'any' && needs !== container.kind) {
    const message = `Object ${id} is a ${container.kind}, not a ${needs}, so it acts as 0.`;
    notes.add('jc-wrong-container', message, { object: id });
    return null;
  }
  if (life.expiry !== Infinity && life.pluginExpiry <= heap.now && life.pluginExpiry < life.expiry) {
    const message =
      `Object ${id} lost its owner while it was young. The manual then gives it 10 seconds, but the plugin may ` +
      'give it under 2, and may have destroyed it by now. Retain it.';
    notes.add('jc-plugin-differs', message, { object: id });
  }
  return container;
}

function reportDead({ heap, notes, isAnothers }: Game, id: number, probes = false): void {
  const grave = heap.graveOf(id);
  if (!grave && (id < 0 || id >= heap.ledger.nextId || isAnothers(id))) {
    const fact = isAnothers(id) ? `Object ${id} belongs to another domain` : `No object has the identifier ${id}`;
    if (!probes) notes.add('jc-unknown-object', `${fact}, so it acts as 0.`);
    return;
  }
  const fate = grave
    ? `The ${grave.kind} ${id}, ${describeOrigin(grave.origin)}, was destroyed at ${grave.diedAt / SECOND} seconds, since nothing owned it.`
    : `Object ${id} was destroyed before the save was made, or freed when it loaded, since nothing owned it.`;
  const details = { object: id, ...(grave && madeIn(grave.origin)) };
  if (probes) return notes.add('jc-object-gone', fate, details);
  const { site } = notes.origin;
  const effect = site ? `On ${describeSite(site)} it acts as 0.` : 'It acts as 0.';
  notes.add('jc-destroyed-object', `${fate} ${effect} Retain it, or store it in JDB or a pool.`, details);
}
