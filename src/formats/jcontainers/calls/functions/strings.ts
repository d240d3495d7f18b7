import { randomUUID } from 'node:crypto';
import { FIXED_MASTERS } from '../../../../core/forms/identifier.ts';
import { formOf, NO_FORM, parseForm, type Form } from '../../model/form.ts';
import { equalFolded } from '../../model/text.ts';
import type { Game } from '../game.ts';
import { define, form, int, ONLY_THE_GAME, text, type JcFunction, type Result } from './signature.ts';

const RUN_TIME_SLOT = 0xff;

function fill(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** As few lines as fit, at the narrowest width that needs no more of them. */
function wrap(game: Game, source: string, width: number): Result {
  if (width <= 0) return null;
  const words = source.split(/\s+/).filter(Boolean);
  const { length } = fill(words, width);
  let [narrow, wide] = [1, Math.min(width, source.length)];
  while (narrow < wide) {
    game.budget.spend(words.length);
    const middle = (narrow + wide) >> 1;
    if (fill(words, middle).length > length) narrow = middle + 1;
    else wide = middle;
  }
  return game.newArray(fill(words, wide));
}

function decode({ order }: Game, written: string): Form {
  return order.admit(parseForm(written) ?? NO_FORM);
}

function fullIdOf({ plugin, id }: Form): Result {
  if (plugin === '') return id | 0;
  const slot = FIXED_MASTERS.findIndex((master) => equalFolded(master, plugin));
  return slot < 0 ? ONLY_THE_GAME : (slot << 24) | id;
}

function encodeFullId(_: Game, id: number): Result {
  const plugin = id >>> 24 === RUN_TIME_SLOT ? '' : FIXED_MASTERS[id >>> 24];
  return plugin === undefined ? ONLY_THE_GAME : formOf(plugin, id).text;
}

const ASKED = 'Outside the five masters that depends on the player’s load order, so `natives` must give it.';

export const STRING_FUNCTIONS: readonly JcFunction[] = [
  define(
    'JString.wrap',
    [text('sourceText'), int('charactersPerLine', 60)],
    'object',
    'A new JArray of lines of similar length. The plugin may break them at other blanks.',
    wrap,
  ),
  define('JString.generateUUID', [], 'string', 'A random UUID.', () => randomUUID()),
  define(
    'JString.encodeFormToString',
    [form('value')],
    'string',
    'The form’s `__formData` string.',
    (_, value) => value.text,
  ),
  define(
    'JString.decodeFormStringToForm',
    [text('formString')],
    'form',
    'The form, or None if the string is malformed.',
    decode,
  ),
  define(
    'JString.encodeFormIdToString',
    [int('formId')],
    'string',
    `The string of a full FormID. ${ASKED}`,
    encodeFullId,
  ),
  define(
    'JString.decodeFormStringToFormId',
    [text('formString')],
    'int',
    `The full FormID, or 0 if the string is malformed. ${ASKED}`,
    (game, written) => fullIdOf(decode(game, written)),
  ),
];
