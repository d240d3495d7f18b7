import { finish } from '../../../core/files/steps.ts';
import type { Budget } from '../model/budget.ts';
import { equalKeys, isContainer, type Container, type Key, type Value } from '../model/containers.ts';
import { UNKNOWN_ORDER } from '../model/load-order.ts';
import { follow, Miss, type Assignment } from '../paths/follow.ts';
import type { Warning } from '../schemas.ts';
import { tidyFloat } from './floats.ts';
import { mergeMembers } from './members.ts';
import { readText, type Document } from './read.ts';
import { append, applySplices, matchLayout, writtenMembers, type Written } from './splices.ts';
import { homeBelow, ROOT_HOME, Writer, type Home } from './write.ts';

const CHARACTERS_SCANNED_PER_UNIT = 16;

export interface Edit {
  readonly text: string;
  readonly warnings: Warning[];
}

/**
 * Carries out an assignment on a document's text, and leaves the other bytes alone. It also changes the document's
 * containers, so the document must be the caller's own.
 */
export function editText(document: Document, assignment: Assignment, budget: Budget): Edit {
  const { text, references } = document;
  const root = document.root!;
  const { container, key, value } = assignment;
  const slot = container.slotOf(key);
  const written = writtenMembers(text, container.offset);
  const replaced = slot < 0 ? undefined : memberFor(container, key, written);

  const targets = references.map(({ holder, slot }) => holder.values[slot] as Value);
  if (container.kind === 'JArray') container.values[slot] = value;
  else container.set(key, value);
  const homes = homesOutside(document, container, key);
  const writer = new Writer(UNKNOWN_ORDER, budget, { homes, spellFloat: tidyFloat });
  const render = (value: Value, home: Home, at: number): string => {
    const json = writer.write(value, home);
    if (!json.includes('\n')) return json;
    budget.spend(text.length / CHARACTERS_SCANNED_PER_UNIT);
    return matchLayout(json, text, at);
  };

  const home = homeBelow(homes.get(container)!, key);
  const splices = [
    replaced
      ? { ...replaced.value, text: render(value, home, replaced.value.start) }
      : append(text, container.offset, written, writer.key(key, homes.get(container)!), (at) =>
          render(value, home, at),
        ),
  ];

  // In the game, other holders keep a container that is replaced. In the text, they only have a path to it.
  const holders = new Set(homes.keys());
  references.forEach(({ holder, slot: held, path, start, end }, index) => {
    if (!holders.has(holder) || (holder === container && held === slot)) return;
    const target = targets[index] as Value;
    const reached = follow(root, path);
    if (target === (reached instanceof Miss || !isContainer(reached) ? null : reached)) return;
    splices.push({ start, end, text: render(target, homeBelow(homes.get(holder)!, keyAt(holder, held)), start) });
  });

  const edited = applySplices(text, splices);
  const { warnings } = writer;
  if (references.length === 0 || warnings.length > 0) return { text: edited, warnings };
  const expected = new Writer(UNKNOWN_ORDER, budget).write(root);
  const reread = readText(edited).root;
  if (reread && new Writer(UNKNOWN_ORDER, budget).write(reread) === expected) {
    const message = 'References that led through the changed value were changed too, so that they keep their values.';
    return { text: edited, warnings: splices.length > 1 ? [{ code: 'references-moved', message }] : [] };
  }
  const message = 'References in this document lead through each other, so the whole document had to be written anew.';
  const anew = new Writer(UNKNOWN_ORDER, budget, { spellFloat: tidyFloat }).write(root);
  return { text: matchLayout(anew, text, 0), warnings: [{ code: 'rewritten', message }] };
}

/** Of repeated keys, the one whose value counts. */
function memberFor(container: Container, key: Key, written: readonly Written[]): Written {
  if (container.kind === 'JArray') return written[container.slotOf(key)]!;
  const { keys, winners } = finish(mergeMembers(container.kind, written));
  return written[winners[keys.findIndex((other) => equalKeys(key, other))]!.position]!;
}

function keyAt(container: Container, slot: number): Key {
  return container.kind === 'JArray' ? slot : container.keys[slot]!;
}

/** Where the text writes out each container, leaving out those under the key that is being set. */
function homesOutside({ root, references }: Document, edited: Container, key: Key): Map<Container, Home> {
  const skipped = new Map([[edited, new Set([edited.slotOf(key)])]]);
  for (const { holder, slot } of references) skipped.set(holder, (skipped.get(holder) ?? new Set<number>()).add(slot));
  const homes = new Map([[root!, ROOT_HOME]]);
  for (const [container, home] of homes) {
    container.values.forEach((value, slot) => {
      if (!isContainer(value) || skipped.get(container)?.has(slot)) return;
      homes.set(value, homeBelow(home, keyAt(container, slot)));
    });
  }
  return homes;
}
