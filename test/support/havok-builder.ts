// Havok files, patches and .bsa archives, made in code.
import { deflateSync } from 'node:zlib';
import { ENUMS, HAVOK_GAMES, ITEM_BYTES, OFFSETS, type HavokGame } from '../../src/formats/behaviors/havok/members.ts';

export const CHARACTER = 'meshes/actors/character';
export const ROOT_GRAPH = `${CHARACTER}/behaviors/0_master.hkx`;
export const [BOOL, INT8, INT32, REAL, VECTOR4] = [0, 1, 3, 4, 7];

/** An object has its class as `$`, and a struct has none. */
export type Node = { $?: string; [member: string]: unknown };

const FLOATS = /crop|Speed|[dD]uration|time/;
const OBJECT_BYTES = 256;

const membersOf = ({ $, ...members }: Node) => Object.entries(members).filter(([, value]) => value !== undefined);

function objectsOf(nodes: Node[]): Node[] {
  const all = new Set(nodes);
  for (const node of all) {
    for (const value of membersOf(node).flatMap(([, value]) => value)) if (typeof value === 'object') all.add(value);
  }
  return [...all].filter(({ $ }) => $);
}

export function havokXml(nodes: Node[]): string {
  const objects = objectsOf(nodes);
  const nameOf = (node: Node) => `#${100 + objects.indexOf(node)}`;
  const item = (value) =>
    typeof value === 'string'
      ? `\n<hkcstring>${value.replaceAll('&', '&amp;')}</hkcstring>`
      : value.$
        ? ` ${nameOf(value)}`
        : `\n<hkobject>${params(value)}</hkobject>`;
  const written = (member: string, value) =>
    Array.isArray(value) ? value.map(item).join('') : value.$ ? nameOf(value) : (ENUMS[member]?.[value] ?? value);
  const params = (node: Node): string =>
    membersOf(node)
      .map(([member, value]) => `\n<hkparam name="${member.split('.')[1]}">${written(member, value)}</hkparam>`)
      .join('');
  const body = objects.map((node) => `<hkobject name="${nameOf(node)}" class="${node.$}">${params(node)}\n</hkobject>`);
  return `<?xml version="1.0"?>\n<hkpackfile contentsversion="hk_2010.2.0-r1">\n<hksection name="__data__">\n${body.join('\n')}\n</hksection>\n</hkpackfile>\n`;
}

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const padded = (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 15, 0xff)]);

/** @param options.bulk Stands for an animation's frames, which lie between its objects and its tables. */
export function packfile(
  nodes: Node[],
  game: HavokGame = 'skyrim-se',
  { extra = 0, bulk = Buffer.alloc(0) } = {},
): Buffer {
  const column = HAVOK_GAMES.indexOf(game);
  const pointerBytes = column === 0 ? 4 : 8;
  const objects = objectsOf(nodes);
  const places = new Map(objects.map((node, at) => [node, at * OBJECT_BYTES]));
  const blocks = objects.map(() => Buffer.alloc(OBJECT_BYTES));
  let size = blocks.length * OBJECT_BYTES;
  const add = (block: Buffer) => (blocks.push(block), (size += block.length) - block.length);
  const [local, global]: number[][] = [[], []];
  const point = (from: number, value: string | Node) =>
    typeof value === 'string'
      ? local.push(from, add(Buffer.from(`${value}\0`, 'latin1')))
      : global.push(from, 2, places.get(value)!);
  const write = (node: Node, block: Buffer, start: number) => {
    for (const [member, value] of membersOf(node)) {
      const at = OFFSETS[member][column];
      if (member in ENUMS) block.writeInt8(value, at);
      else if (typeof value === 'number') block[FLOATS.test(member) ? 'writeFloatLE' : 'writeInt32LE'](value, at);
      else if (!Array.isArray(value)) point(start + at, value);
      else if (value.length > 0) {
        const itemBytes = ITEM_BYTES[member]?.[column] ?? pointerBytes;
        const items = Buffer.alloc(itemBytes * value.length);
        const first = add(items);
        block.writeInt32LE(value.length, at + pointerBytes);
        local.push(start + at, first);
        value.forEach((each, position) => {
          const offset = position * itemBytes;
          if (member in ITEM_BYTES) write(each, items.subarray(offset), first + offset);
          else point(first + offset, each);
        });
      }
    }
  };
  objects.forEach((node, at) => write(node, blocks[at], at * OBJECT_BYTES));

  const classes = `\0${[...new Set(objects.map(({ $ }) => $))].join('\0')}\0`;
  const virtual = objects.flatMap((node) => [places.get(node)!, 0, classes.indexOf(`\0${node.$}\0`) + 1]);
  const names = padded(Buffer.from(classes));
  const data = [
    Buffer.concat([...blocks, bulk]),
    ...[local, global, virtual].map((table) => Buffer.from(Uint32Array.from(table).buffer)),
  ].map(padded);
  const ends = data.map((_, at) => data.slice(0, at + 1).reduce((sum, { length }) => sum + length, 0));
  const sectionBytes = column === 2 ? 64 : 48;
  const header = Buffer.alloc(64 + extra + 3 * sectionBytes);
  header.write('57e0e05710c0c010', 'hex');
  header.set(words(column === 2 ? 11 : 8, pointerBytes | 0x100, 3, 2), 12);
  header.write(column === 2 ? 'hk_2014.1.0-r1' : 'hk_2010.2.0-r1', 40);
  header.writeUInt16LE(extra, 62);
  const start = header.length + names.length;
  [words(header.length, ...Array(6).fill(names.length)), words(start), words(start, ...ends, ends[3], ends[3])].forEach(
    (section, at) => header.set(section, 64 + extra + at * sectionBytes + 20),
  );
  return Buffer.concat([header, names, ...data]);
}

export interface GraphSpec {
  events?: string[];
  /** Each with its Havok type and word. */
  variables?: Record<string, number | [type: number, word: number]>;
  references?: string[];
  /** By event: the generator that a wildcard transition leads to. */
  plays?: Record<string, Node>;
}

export const clip = (animation: string, members: Node = {}): Node => ({
  $: 'hkbClipGenerator',
  'clip.animationName': animation,
  'clip.playbackSpeed': 1,
  ...members,
});

export const boundTo = (member: string, variable: number): Node => ({
  'clip.variableBindingSet': {
    $: 'hkbVariableBindingSet',
    'bindingSet.bindings': [{ 'binding.memberPath': member, 'binding.variableIndex': variable }],
  },
});

export function graphNodes({ events = [], variables = {}, references = [], plays = {} }: GraphSpec): Node[] {
  const eventNames = [...events, ...Object.keys(plays)];
  const typed = Object.values(variables).map((spec) => (Array.isArray(spec) ? spec : [spec, 0]));
  const data = {
    $: 'hkbBehaviorGraphData',
    'data.variableInfos': typed.map(([type]) => ({ 'variable.type': type })),
    'data.variableInitialValues': {
      $: 'hkbVariableValueSet',
      'values.wordVariableValues': typed.map(([, word]) => ({ 'word.value': word })),
    },
    'data.stringData': {
      $: 'hkbBehaviorGraphStringData',
      'strings.eventNames': eventNames,
      'strings.variableNames': Object.keys(variables),
    },
  };
  // Ids that are not positions, as in real graphs.
  const stateId = (at: number) => 50 - at;
  const machine = {
    $: 'hkbStateMachine',
    'machine.states': Object.values(plays).map((generator, at) => ({
      $: 'hkbStateMachineStateInfo',
      'state.stateId': stateId(at),
      'state.generator': generator,
    })),
    'machine.wildcardTransitions': {
      $: 'hkbStateMachineTransitionInfoArray',
      'transitionList.transitions': Object.keys(plays).map((_, at) => ({
        'transition.eventId': events.length + at,
        'transition.toStateId': stateId(at),
      })),
    },
  };
  return [
    { $: 'hkbBehaviorGraph', 'graph.data': data },
    machine,
    ...references.map((path) => ({ $: 'hkbBehaviorReferenceGenerator', 'reference.behaviorName': path })),
  ];
}

export const graph = (spec: GraphSpec, game?: HavokGame) => packfile(graphNodes(spec), game);
export const project = (...characters: string[]) =>
  packfile([{ $: 'hkbProjectStringData', 'project.characterFilenames': characters }]);
export const character = (root: string) =>
  packfile([{ $: 'hkbCharacterStringData', 'character.behaviorFilename': root }]);

export function animationNodes(seconds: number, annotations: [number, string][] = [], tracks = 2): Node[] {
  const notes = annotations.map(([time, text]) => ({ 'annotation.time': time, 'annotation.text': text }));
  const annotationTracks = Array.from({ length: tracks }, (_, at) => ({
    'track.annotations': at === tracks - 1 ? notes : [],
  }));
  return [
    {
      $: 'hkaSplineCompressedAnimation',
      'animation.duration': seconds,
      'animation.annotationTracks': annotationTracks,
    },
  ];
}

export const animation = (seconds: number, game?: HavokGame) => packfile(animationNodes(seconds), game);

export const block = (added: string[], original?: string[]) =>
  [
    '<!-- MOD_CODE ~wave~ OPEN -->',
    ...added,
    ...(original ? ['<!-- ORIGINAL -->', ...original] : []),
    '<!-- CLOSE -->',
  ].join('\n');
export const named = (name: string) => `<hkcstring>${name}</hkcstring>`;
export const typed = (type: number) =>
  `<hkobject><hkparam name="type">${ENUMS['variable.type'][type]}</hkparam></hkobject>`;
export const valued = (word: unknown) => `<hkobject><hkparam name="value">${word}</hkparam></hkobject>`;

export function patchObject(className: string, lists: Record<string, string[]>) {
  const params = Object.entries(lists).map(
    ([name, lines]) => `<hkparam name="${name}" numelements="1">\n${lines.join('\n')}\n</hkparam>`,
  );
  return `<hkobject name="#0106" class="${className}">\n${params.join('\n')}\n</hkobject>\n`;
}

/** The three files that add names to a graph which has JumpUp and Speed. The first event is on line 5. */
export function nemesisPatch({ events = [], variables = {} }: GraphSpec, folder = 'Nemesis_Engine/mod/wave/0_master') {
  const specs = Object.values(variables).map((spec) => (Array.isArray(spec) ? spec : [spec, 0]));
  return {
    [`${folder}/#0106.txt`]: patchObject('hkbBehaviorGraphStringData', {
      eventNames: [named('JumpUp'), block(events.map(named))],
      variableNames: [named('Speed'), block(Object.keys(variables).map(named))],
    }),
    [`${folder}/#0107.txt`]: patchObject('hkbVariableValueSet', {
      wordVariableValues: [valued(0), block(specs.map(([, word]) => valued(word)))],
    }),
    [`${folder}/#0108.txt`]: patchObject('hkbBehaviorGraphData', {
      variableInfos: [typed(REAL), block(specs.map(([type]) => typed(type)))],
    }),
  };
}

/** A frame of one block, in which each run of a byte is a copy that overlaps itself. */
export function lz4Frame(bytes: Buffer): Buffer {
  const output: number[] = [];
  const rest = (length: number) =>
    length < 15 ? [] : [...Array(Math.floor((length - 15) / 255)).fill(255), (length - 15) % 255];
  let from = 0;
  for (const { index, 0: run } of bytes.toString('latin1', 0, bytes.length - 5).matchAll(/([^])\1{4,}/g)) {
    const [literals, copied] = [index + 1 - from, run.length - 5];
    output.push(
      (Math.min(literals, 15) << 4) | Math.min(copied, 15),
      ...rest(literals),
      ...bytes.subarray(from, index + 1),
      1,
      0,
      ...rest(copied),
    );
    from = index + run.length;
  }
  const last = [Math.min(bytes.length - from, 15) << 4, ...rest(bytes.length - from)];
  const body = Buffer.concat([Buffer.from(output), Buffer.from(last), bytes.subarray(from)]);
  return Buffer.concat([Buffer.from('04224d18604082', 'hex'), words(body.length), body, words(0)]);
}

export interface ArchiveOptions {
  version?: number;
  flags?: number;
  /** The files whose size has the bit that inverts compression. */
  inverted?: string[];
}

/** The tables, then each file's part. A number stands for that many bytes, which the caller writes. */
export function archiveParts(
  files: Record<string, Buffer | number>,
  { version = 105, flags = 3, inverted = [] }: ArchiveOptions = {},
) {
  const folders = new Map<string, { name: string; part: Buffer | number; bit: number }[]>();
  for (const [path, content] of Object.entries(files)) {
    const windowsPath = path.replaceAll('/', '\\');
    let part = content;
    if (typeof content !== 'number') {
      const compress = ((flags & 4) !== 0) !== inverted.includes(path);
      part = Buffer.concat([
        ...(flags & 0x100 ? [Buffer.of(path.length), Buffer.from(windowsPath)] : []),
        ...(compress ? [words(content.length), version === 105 ? lz4Frame(content) : deflateSync(content)] : [content]),
      ]);
    }
    const slash = windowsPath.lastIndexOf('\\');
    const folder = slash < 0 ? '.' : windowsPath.slice(0, slash);
    if (!folders.has(folder)) folders.set(folder, []);
    folders
      .get(folder)!
      .push({ name: windowsPath.slice(slash + 1), part, bit: inverted.includes(path) ? 0x40000000 : 0 });
  }
  const entries = [...folders.values()].flat();
  const sizeOf = (part: Buffer | number) => (typeof part === 'number' ? part : part.length);
  const tablesAt = (start: number) => {
    let offset = start;
    return Buffer.concat([
      Buffer.from('BSA\0'),
      words(version, 36, flags, folders.size, entries.length, 0, 0, 0),
      ...[...folders.values()].map(({ length }) => words(0, 0, length, ...(version === 105 ? [0, 0, 0] : [0]))),
      ...[...folders].flatMap(([folder, held]) => [
        Buffer.of(folder.length + 1),
        Buffer.from(`${folder}\0`),
        ...held.map(({ part, bit }) => words(0, 0, sizeOf(part) + bit, (offset += sizeOf(part)) - sizeOf(part))),
      ]),
      ...entries.map(({ name }) => Buffer.from(`${name}\0`)),
    ]);
  };
  return [tablesAt(tablesAt(0).length), ...entries.map(({ part }) => part)];
}

export const archive = (files: Record<string, Buffer>, options?: ArchiveOptions) =>
  Buffer.concat(archiveParts(files, options) as Buffer[]);
