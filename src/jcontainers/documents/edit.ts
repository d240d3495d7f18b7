import type { Span } from '../../diagnostics/positions.ts';
import { finish } from '../../files/steps.ts';
import { JsonTokens } from '../../json/tokens.ts';
import { shortestFloat32 } from '../../json/float32.ts';
import type { Budget } from '../model/budget.ts';
import { equalKeys, isContainer, type Container, type Key } from '../model/containers.ts';
import { UNKNOWN_ORDER } from '../model/load-order.ts';
import { Float, type Value } from '../model/values.ts';
import { follow, Miss, type Assignment } from '../paths/follow.ts';
import type { Warning } from '../schemas.ts';
import { mergeMembers, type Member } from './members.ts';
import { readText, type Document } from './read.ts';
import { homeBelow, ROOT_HOME, Writer, type Home } from './write.ts';

const CHARACTERS_SCANNED_PER_UNIT = 16;

interface Splice extends Span {
  readonly text: string;
}

/** A member or item as the text has it. An item's own span is empty. */
interface Written extends Member {
  readonly value: Span;
}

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
  const writer = new Writer(UNKNOWN_ORDER, budget, homes);
  const render = (value: Value, home: Home, at: number): string => {
    const json = value instanceof Float ? tidyFloat(value) : writer.write(value, home);
    if (!json.includes('\n')) return json;
    budget.spend(text.length / CHARACTERS_SCANNED_PER_UNIT);
    return matchLayout(json, text, at);
  };

  const home = homeBelow(homes.get(container)!, key);
  const splices = [
    replaced
      ? { ...replaced.value, text: render(value, home, replaced.value.start) }
      : append(text, container, written, writer.key(key, homes.get(container)!), (at) => render(value, home, at)),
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
  return { text: expected, warnings: [{ code: 'rewritten', message }] };
}

function writtenMembers(text: string, offset: number): Written[] {
  const tokens = new JsonTokens(text.slice(offset));
  const members: Written[] = [];
  let key = { name: '', start: 0, end: 0 };
  let start = 0;
  tokens.next();
  for (let depth = 0, token = tokens.next(); depth > 0 || token !== 'close'; token = tokens.next()) {
    if (token === 'key') {
      if (depth === 0) key = { name: tokens.string, start: offset + tokens.start, end: offset + tokens.end };
      continue;
    }
    if (depth === 0) start = offset + tokens.start;
    depth += token === '{' || token === '[' ? 1 : token === 'close' ? -1 : 0;
    if (depth === 0) members.push({ ...key, position: members.length, value: { start, end: offset + tokens.end } });
  }
  return members;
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

/** People read these files, and `0.1` is the same 32-bit float as JContainers' own `0.10000000149011612`. */
function tidyFloat({ value }: Float): string {
  const shortest = Object.is(value, -0) ? '-0' : String(shortestFloat32(value));
  return /[.e]/.test(shortest) ? shortest : `${shortest}.0`;
}

/** Adds a member after the last one, spaced as that one is. */
function append(
  text: string,
  { offset }: Container,
  written: readonly Written[],
  name: string,
  render: (at: number) => string,
): Splice {
  const last = written.at(-1);
  if (last) {
    let blank = last.start;
    while (text.charCodeAt(blank - 1) <= 0x20) blank--;
    const member = name + text.slice(last.end, last.value.start) + render(last.start);
    return { start: last.value.end, end: last.value.end, text: `,${text.slice(blank, last.start)}${member}` };
  }
  const { lineBreak, unit } = layoutOf(text);
  const value = render(offset).replaceAll('\n', `\n${unit}`);
  const line = lineBreak && lineBreak + indentAt(text, offset);
  return { start: offset + 1, end: text.indexOf('}', offset), text: `${line}${unit}${name}: ${value}${line}` };
}

function layoutOf(text: string): { readonly lineBreak: string; readonly unit: string } {
  const [, lineBreak = '', unit = ''] = /(\r?\n)([ \t]{1,8})[^\s]/.exec(text) ?? /(\r?\n)[^\s]/.exec(text) ?? [];
  return { lineBreak, unit };
}

function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1, at))![0];
}

/** Gives the writer's JSON the document's own line ends and indentation. A one-line document stays on one line. */
function matchLayout(json: string, text: string, at: number): string {
  const { lineBreak, unit } = layoutOf(text);
  const line = lineBreak && lineBreak + indentAt(text, at);
  return json.replace(/\n( *)/g, (_, spaces: string) => line + unit.repeat(spaces.length / 2));
}

function applySplices(text: string, splices: Splice[]): string {
  let edited = '';
  let copied = 0;
  for (const splice of splices.sort((a, b) => a.start - b.start)) {
    edited += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return edited + text.slice(copied);
}
