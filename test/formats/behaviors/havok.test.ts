import { describe, expect, it } from 'vitest';
import { sourceOfBytes } from '../../../src/core/files/mod-file.ts';
import { readHavokFile } from '../../../src/formats/behaviors/havok/file.ts';
import { HAVOK_GAMES } from '../../../src/formats/behaviors/havok/members.ts';
import { archiveIn, havokFileIn } from '../../../src/formats/behaviors/indexes.ts';
import { bytesOf } from '../../support/files.ts';
import {
  animationNodes,
  BOOL,
  boundTo,
  clip,
  graph,
  graphNodes,
  havokXml,
  INT32,
  packfile,
  REAL,
  VECTOR4,
  type Node,
} from '../../support/havok-builder.ts';

const read = (content: unknown) => readHavokFile(sourceOfBytes(bytesOf(content)));

const WRITERS: [string, (nodes: Node[]) => unknown][] = [
  ...HAVOK_GAMES.map((game) => [game, (nodes: Node[]) => packfile(nodes, game)]),
  ['fallout4 with a longer header', (nodes) => packfile(nodes, 'fallout4', { extra: 16 })],
  ['XML', havokXml],
  ['XML in UTF-16 with CRLF', (nodes) => Buffer.from(`\uFEFF${havokXml(nodes).replaceAll('\n', '\r\n')}`, 'utf16le')],
];

const SPEC = {
  events: [' Go & stop', '007', 'Élan'],
  variables: { bReady: [BOOL, 1], iCount: [INT32, -7], fRate: [REAL, 1065353216], vAim: [VECTOR4, 3] },
  references: ['Behaviors\\Other.hkx'],
  plays: {
    Wave: {
      $: 'hkbModifierGenerator',
      'modifier.generator': clip('Animations\\Wave.hkx', {
        'clip.mode': 1,
        'clip.cropEndAmountLocalTime': 0.5,
        ...boundTo('playbackSpeed', 2),
      }),
    },
    Blend: { $: 'hkbBlenderGenerator' },
  },
};

describe.each(WRITERS)('%s', (_name, write) => {
  it('gives a graph', () => {
    expect(read(write(graphNodes(SPEC))).graph).toMatchObject({
      events: [' Go & stop', '007', 'Élan', 'Wave', 'Blend'],
      variables: [
        { name: 'bReady', type: BOOL, value: 1 },
        { name: 'iCount', type: INT32, value: -7 },
        { name: 'fRate', type: REAL, value: 1 },
        { name: 'vAim', type: VECTOR4, value: null },
      ],
      references: ['Behaviors\\Other.hkx'],
      clips: [{ animation: 'Animations\\Wave.hkx', mode: 1, cropEnd: 0.5, speed: 1, bound: [['playbackSpeed', 2]] }],
      transitions: [
        [3, 0],
        [4, -1],
      ],
    });
  });

  it('gives an animation', () => {
    const annotations: [number, string][] = [
      [1.25, 'SoundPlay.Wave'],
      [0.5, 'Done'],
    ];
    expect(read(write(animationNodes(2.75, annotations))).animation).toEqual({ seconds: 2.75, annotations });
  });

  it('takes transitions of another class for none', () => {
    const nodes = graphNodes(SPEC);
    nodes[1]['machine.states'][0]['state.transitions'] = {
      $: 'hkbBlendingTransitionEffect',
      'transitionList.transitions': [{ 'transition.eventId': 0 }],
    };
    expect(read(write(nodes)).graph!.transitions).toHaveLength(2);
  });

  it('ends a circle of modifiers', () => {
    const loop: Node = { $: 'hkbModifierGenerator' };
    loop['modifier.generator'] = loop;
    expect(read(write(graphNodes({ plays: { Wave: loop } }))).graph!.transitions).toEqual([[0, -1]]);
  });

  it('is corrupt with unequal names and types, or data of another class', () => {
    const nodes = graphNodes(SPEC);
    nodes[0]['graph.data']['data.variableInfos'].pop();
    expect(read(write(nodes)).damage).toMatchObject({
      kind: 'corrupt',
      reason: 'its variables have 4 names but 3 types',
    });
    nodes[0]['graph.data'].$ = 'hkbModifier';
    expect(read(write(nodes)).damage?.reason).toContain('another class');
  });
});

describe('a damaged or strange file', () => {
  it('is corrupt wherever it is cut', () => {
    const [packed, xml] = [graph(SPEC), bytesOf(havokXml(graphNodes(SPEC)).trimEnd())];
    for (let size = 8; size < packed.length; size += 7) {
      expect(read(packed.subarray(0, size)).damage).toMatchObject({ kind: 'corrupt', offset: size });
    }
    for (let size = 40; size < xml.length - 1; size += 7)
      expect(read(xml.subarray(0, size)).damage?.kind, `${size}`).toBe('corrupt');
  });

  it('tells the editions by the pointer size, and any other platform from both', () => {
    expect(HAVOK_GAMES.map((game) => read(graph({}, game)).game)).toEqual(HAVOK_GAMES);
    expect(read(graph({}).fill(0, 17, 18))).toEqual({ foreign: 'hk_2010.2.0-r1, 64-bit, big-endian' });
  });

  it('is unread, not corrupt, as a tagfile or with no signature', () => {
    expect(read(Buffer.from('1e0db0cacefa11d000', 'hex')).damage?.kind).toBe('unread');
    expect([read('x').damage?.kind, read('').damage?.kind]).toEqual(['no-signature', 'no-signature']);
  });

  it('is refused past a limit', () => {
    expect(readHavokFile({ ...sourceOfBytes(graph({})), size: 64 * 2 ** 20 + 1 }).damage?.kind).toBe('too-large');
    expect(read('<hkpackfile>'.padEnd(16 * 2 ** 20 + 1)).damage?.kind).toBe('too-large');
    expect(read(`<hkpackfile>${'<a>'.repeat(100_000)}`).damage?.reason).toContain('more than 64 deep');
  });

  it('cannot make one long list be read over and over', () => {
    const list = { $: 'hkbStateMachineTransitionInfoArray', 'transitionList.transitions': Array(2000).fill({}) };
    const machines = Array.from({ length: 500 }, () => ({ $: 'hkbStateMachine', 'machine.wildcardTransitions': list }));
    expect(read(packfile([...graphNodes({}), ...machines])).damage?.reason).toContain('over and over');
  });

  it.each([packfile, havokXml])('cannot make one long text swell past the index: %#', (write) => {
    const bound = boundTo('\x01'.repeat(4_500_000), 0);
    const clips = Array.from({ length: 8 }, () => clip('a', bound));
    const spare = clip('a'.repeat(5_000_000));
    expect(read(write([...graphNodes({}), ...clips, spare])).damage?.reason).toContain('its names take');
  });

  it('cannot hold millions of items', () => {
    const nodes = graphNodes({ variables: { iMany: INT32 } });
    const values = nodes[0]['graph.data']['data.variableInitialValues'];
    const bytes = packfile([values, ...nodes], 'skyrim-se', { bulk: Buffer.alloc(8_100_000) });
    const firstObject = bytes.readUInt32LE(64 + 2 * 48 + 20);
    bytes.writeInt32LE(2_000_001, firstObject + 24);
    expect(read(bytes).damage).toMatchObject({ kind: 'too-large', reason: expect.stringContaining('items') });
  });
});

it('takes only a few kilobytes of a large animation', () => {
  const source = sourceOfBytes(
    packfile(animationNodes(2, [[1, 'Done']], 99), 'skyrim-se', { bulk: Buffer.alloc(1_000_000) }),
  );
  let taken = 0;
  const counted = (offset: number, length: number) => (
    (taken += source.read(offset, length).length),
    source.read(offset, length)
  );
  expect(readHavokFile({ size: source.size, read: counted }).animation?.seconds).toBe(2);
  expect(taken).toBeLessThan(30_000);
});

it('opens version 1 of both indexes, and no later one', () => {
  const stored = (start: string, json: string) => ({
    path: '',
    sha256: '',
    size: 0,
    index: Buffer.from(`${start}\0\0\0${json}`),
  });
  expect(havokFileIn(stored('LSHK\x01', '{"root":"a.hkx"}'))).toEqual({ root: 'a.hkx' });
  expect(archiveIn(stored('LSBS\x01', '{"entries":[["a.hkx"]]}'))).toEqual({ entries: [['a.hkx']] });
  expect([havokFileIn(stored('LSHK\x02', '{}')), havokFileIn(stored('LSHK\x01', '{'))]).toEqual([undefined, undefined]);
});
