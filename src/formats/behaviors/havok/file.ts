import { LineIndex } from '../../../core/diagnostics/positions.ts';
import type { ByteSource } from '../../../core/files/mod-file.ts';
import { decodeText } from '../../../core/files/text.ts';
import { damageOf, tooLarge, unread, type Damage } from '../damage.ts';
import { MAX_HAVOK_BYTES, MAX_XML_BYTES } from '../limits.ts';
import { readGraph, type Graph } from './graph.ts';
import type { HavokGame } from './members.ts';
import type { HavokObject } from './objects.ts';
import { gameOfPackfile, packedObjects } from './packfile.ts';
import { Window } from './window.ts';
import { xmlObjects } from './xml-objects.ts';

const PACKFILE = Buffer.from('57e0e05710c0c010', 'hex');
const TAGFILE = Buffer.from('1e0db0cacefa11d0', 'hex');
const SNIFFED_BYTES = 4096;

export interface Animation {
  readonly seconds: number | null;
  /** In the file's order, which is not that of time. A text is an event's name, perhaps with a dot and a payload. */
  readonly annotations: readonly (readonly [seconds: number | null, text: string])[];
}

/** All that is kept of an `.hkx`. Paths are relative to the project's folder, as written. */
export interface HavokFile {
  /** XML does not say. */
  readonly game?: HavokGame;
  /** For a packfile of any other game or platform: what it was made with. */
  readonly foreign?: string;
  readonly xml?: true;
  readonly damage?: Damage;
  /** A project's character files. */
  readonly characters?: readonly string[];
  /** A character's root graph. */
  readonly root?: string;
  readonly graph?: Graph;
  readonly animation?: Animation;
}

/** Goes by content. Of an animation, it takes only the header, the tables, the length and the annotations. */
export function readHavokFile(source: ByteSource): HavokFile {
  const file = new Window(source);
  let known: HavokFile = {};
  let lines: LineIndex | undefined;
  try {
    if (file.size > MAX_HAVOK_BYTES) throw tooLarge('it has', MAX_HAVOK_BYTES);
    const start = file.bytes(0, Math.min(file.size, SNIFFED_BYTES));
    if (PACKFILE.equals(start.subarray(0, 8))) {
      known = gameOfPackfile(file);
      return known.game ? { game: known.game, ...contentOf(packedObjects(file, known.game)) } : known;
    }
    if (TAGFILE.equals(start.subarray(0, 8))) throw unread('it is a Havok tagfile');
    if (!decodeText(start).text.includes('<hkpackfile')) {
      return { damage: { kind: 'no-signature', reason: 'it is neither a Havok packfile nor Havok XML', offset: 0 } };
    }
    known = { xml: true };
    if (file.size > MAX_XML_BYTES) throw tooLarge('it is XML of', MAX_XML_BYTES);
    const { text } = decodeText(file.bytes(0, file.size));
    lines = new LineIndex(text);
    return { ...known, ...contentOf(xmlObjects(text, lines)) };
  } catch (error) {
    const damage = damageOf(error);
    return { ...known, damage: { ...damage, line: lines?.rangeOf({ start: damage.offset, end: damage.offset }).line } };
  }
}

function contentOf(objects: readonly HavokObject[]): HavokFile {
  const first = (name: RegExp): HavokObject | undefined => objects.find(({ className }) => name.test(className));
  const graph = first(/^hkbBehaviorGraph$/);
  if (graph) return { graph: readGraph(graph, objects) };
  const project = first(/^hkbProjectStringData$/);
  if (project) return { characters: project.texts('project.characterFilenames') };
  const character = first(/^hkbCharacterStringData$/);
  if (character) return { root: character.text('character.behaviorFilename') };
  const animation = first(/^hka\w{0,64}Animation$/);
  return animation ? { animation: readAnimation(animation) } : {};
}

function readAnimation(animation: HavokObject): Animation {
  const secondsIn = (value: number): number | null => (Number.isFinite(value) ? value : null);
  const seconds = secondsIn(animation.float('animation.duration'));
  const annotations: [seconds: number | null, text: string][] = [];
  for (const track of animation.structs('animation.annotationTracks')) {
    for (const note of track.structs('track.annotations')) {
      annotations.push([secondsIn(note.float('annotation.time')), note.text('annotation.text')]);
    }
  }
  return { seconds, annotations };
}
