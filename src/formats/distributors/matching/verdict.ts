/** Why a test cannot be decided. */
export const DOUBTS = {
  chance: 'It is left to chance.',
  keyword: 'It depends on a keyword that the record may or may not be given.',
  order: 'It depends on which of two keywords is handed out first, which the files do not fix.',
  localized: "The record's name lies in a translation file, and varies by language.",
  'non-ascii': 'How the game compares letters beyond ASCII is not known.',
  foreign: 'The record points into a plugin that is not at hand.',
  'old-index': "The plugin's stored index lacks this field. Send the plugin again to renew it.",
  'unread-field': 'It needs a field that Loadstone does not read.',
  costliest: 'It depends on the costliest magic effect, which only the running game works out.',
  'player-level': "The NPC's level follows the player's.",
  'in-game': 'Only the running game knows it.',
  'levelled-template': 'The NPC is based on a levelled list, from which the game picks.',
  identifier: 'The game may not find a form or plugin as the line writes it.',
  parent: 'The form that it follows may or may not be given.',
} as const;

export type Doubt = keyof typeof DOUBTS;

/** True, false, or undecided for a reason. */
export type Verdict = boolean | Doubt;

export function not(verdict: Verdict): Verdict {
  return typeof verdict === 'boolean' ? !verdict : verdict;
}

export function either(a: Verdict, b: Verdict): Verdict {
  return a === false || b === true ? b : a;
}

export function both(a: Verdict, b: Verdict): Verdict {
  return a === true || b === false ? b : a;
}

export function some<Item>(items: Iterable<Item>, judge: (item: Item) => Verdict): Verdict {
  let verdict: Verdict = false;
  for (const item of items) if ((verdict = either(verdict, judge(item))) === true) break;
  return verdict;
}

export function every<Item>(items: Iterable<Item>, judge: (item: Item) => Verdict): Verdict {
  let verdict: Verdict = true;
  for (const item of items) if ((verdict = both(verdict, judge(item))) === false) break;
  return verdict;
}
