import { describe, expect, it } from 'vitest';
import { evaluateVariables } from '../../../src/formats/daf/answers/evaluate.ts';
import { simulate } from '../../../src/formats/daf/answers/simulate.ts';
import { exampleFiles } from '../../support/examples.ts';
import { setOf } from '../../support/files.ts';
import {
  animation,
  archive,
  BOOL,
  boundTo,
  CHARACTER,
  clip,
  graph,
  graphNodes,
  havokXml,
  nemesisPatch,
  REAL,
  ROOT_GRAPH,
  VECTOR4,
} from '../../support/havok-builder.ts';
import { buildFallout4Plugin, buildPlugin } from '../../support/plugin-builder.ts';
import { codesOf, dafMod, definedIn, diagnosticsOf, injected, INJECTOR, VARIABLES } from './support.ts';

const PATCH = 'Nemesis_Engine/mod/wave/0_master';
const WAVE = `${CHARACTER}/animations/wave.hkx`;
const patch = nemesisPatch({ events: ['WaveGoodbye'], variables: { bWaving: BOOL, fWaveRate: REAL } });

describe('Havok files', () => {
  const le = { [WAVE]: animation(1, 'skyrim-le') };

  it.each([
    ['a plugin', { 'A.esp': buildPlugin([]) }],
    ['another animation', { [`${CHARACTER}/animations/b.hkx`]: animation(1) }],
    ['an archive', { 'A.bsa': archive({}) }],
    ['a DAF config', dafMod('IdleTake')],
    ["Fallout 4's plugin", { 'A.esp': buildFallout4Plugin([]) }],
  ])('for LE are an error where %s shows another game', (_name, other) => {
    expect(diagnosticsOf({ ...le, ...other })).toMatchObject([
      { code: 'behavior-other-game', severity: 'error', path: WAVE },
    ]);
  });

  it('for LE are one note where nothing shows the edition', () => {
    const [note, ...others] = diagnosticsOf({ ...le, [`${CHARACTER}/animations/z.hkx`]: le[WAVE] });
    expect([note.severity, note.message, others]).toEqual([
      'info',
      'This animation is for Skyrim LE, so SE cannot play it. Loadstone found 1 more file like it.',
      [],
    ]);
  });

  it('are an error with its offset when cut short, loose or packed', () => {
    const cut = graph({}).subarray(0, 400);
    expect(diagnosticsOf({ [ROOT_GRAPH]: cut })).toMatchObject([
      { severity: 'error', message: expect.stringContaining('at byte 400 (0x190)') },
    ]);
    expect(codesOf({ 'Skyrim - Misc.bsa': archive({ [ROOT_GRAPH]: cut }) })).toEqual(['behavior-corrupt']);
  });

  it('are a warning as XML, and link to their lines', () => {
    const xml = havokXml(graphNodes({ variables: { bWaving: BOOL }, events: ['Wave'] }));
    const line = xml.split('\n').findIndex((text) => text.includes('bWaving')) + 1;
    expect(diagnosticsOf({ [ROOT_GRAPH]: xml, ...dafMod('Wave', { bWaving: 2 }) })).toMatchObject([
      { related: [{ path: ROOT_GRAPH, line }] },
      { code: 'behavior-xml' },
    ]);
  });

  it('with no signature are noted among real ones', () => {
    expect(codesOf({ [WAVE]: 'x' })).toEqual([]);
    expect(codesOf({ [WAVE]: 'x', [ROOT_GRAPH]: graph({}) })).toEqual(['behavior-not-read']);
  });
});

describe('a patch', () => {
  const edited = (file: string, edit: (text: string) => string) => ({
    ...patch,
    [`${PATCH}/${file}`]: edit(patch[`${PATCH}/${file}`]),
  });

  it('is clean, also with CRLF in UTF-16', () => {
    const resaved = Object.entries(patch).map(([path, text]) => [
      path,
      Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    ]);
    expect([codesOf(patch), definedIn(Object.fromEntries(resaved))]).toEqual([[], definedIn(patch)]);
  });

  it('warns of lists that grow unequally', () => {
    expect(diagnosticsOf(edited('#0108.txt', (text) => text.replace(/.*BOOL.*\n/, '')))).toMatchObject([
      {
        code: 'behavior-patch-uneven',
        line: 11,
        message: expect.stringContaining('names by 2, their types by 1 and their values by 2'),
      },
    ]);
  });

  it("keeps a name and type whose value is mistyped, and gives the Float's bits", () => {
    const files = nemesisPatch({ variables: { fA: [REAL, 0.75], fB: [REAL, 1], fC: [REAL, 1065353216] } });
    expect(diagnosticsOf(files).map(({ hint }) => hint)).toEqual([
      'For 0.75, write 1061158912.',
      'For 1, write 1065353216.',
    ]);
    expect(definedIn(files).names).toEqual(['fA:2', 'fB:2', 'fC:2']);
  });

  it('is corrupt with an open block, or cut short', () => {
    expect(diagnosticsOf(edited('#0106.txt', (text) => text.replace('<!-- CLOSE -->', '')))).toMatchObject([
      { code: 'behavior-patch-corrupt', line: 4 },
    ]);
    expect(codesOf(edited('#0107.txt', (text) => text.slice(0, -25)))).toEqual(['behavior-patch-corrupt']);
  });

  it('declares no name by using it', () => {
    const files = {
      ...patch,
      [`${PATCH}/#wave$0.txt`]: '<hkobject>$eventID[WaveGoodbye]$ $eventID[WaveGodbye]$</hkobject>',
    };
    expect(diagnosticsOf(files)).toMatchObject([
      { code: 'behavior-patch-undeclared-name', hint: 'Did you mean "WaveGoodbye"?' },
    ]);
  });
});

describe('an injector file', () => {
  it.each([
    [{ ...injected('Bad', 'kBool', 1) }, '"value" is a number, not true or false'],
    [{ ...injected('Bad', 'kFloat') }, 'has no "value"'],
    [{ ProjectPath: 'Actors', type: 'kEvent', name: 'Bad' }, 'has no "projectPath", only "ProjectPath"'],
  ])('loses an entry like %j and all after it', (bad, cause) => {
    const files = { [INJECTOR]: [injected('Before'), bad, injected('After')] };
    expect(definedIn(files).names).toEqual(['Before']);
    expect(diagnosticsOf(files)).toMatchObject([
      {
        severity: 'error',
        message: expect.stringContaining(`${cause}. The injector loses it and the 1 entry after it.`),
      },
    ]);
  });

  it.each([
    `// Mine\n${JSON.stringify([injected('A')])}`,
    JSON.stringify(injected('A')),
    Buffer.from(JSON.stringify([injected('A')]), 'utf16le'),
  ])('is lost whole unless it is a strict list (%#)', (content) => {
    expect([codesOf({ [INJECTOR]: content }), definedIn({ [INJECTOR]: content }).names]).toEqual([
      ['behavior-injector-syntax'],
      [],
    ]);
  });

  it('is told of a path, type or file name that does nothing', () => {
    const files = {
      [INJECTOR]: [injected('A', 'kEvent', 0, 'meshes/actors/'), injected('B', 'kFlaot', 0)],
      [INJECTOR.replace('_BDI', '')]: [],
    };
    expect(diagnosticsOf(files).map(({ hint }) => hint)).toEqual([
      expect.stringContaining('_BDI.json'),
      'Write "actors".',
      'Did you mean "kFloat"?',
    ]);
  });
});

it('a FNIS list needs its graph and its animations', () => {
  const list = { [`${CHARACTER}/animations/M/FNIS_M_List.txt`]: 'b One one.hkx\nb Two ..\\Other\\two.hkx\nb Three' };
  expect(codesOf(list)).toEqual(
    ['graph-missing', 'animation-missing', 'animation-elsewhere', 'line'].map((end) => `behavior-fnis-${end}`),
  );
  const files = {
    [`${CHARACTER}/behaviors/FNIS_M_Behavior.hkx`]: graph({}),
    [`${CHARACTER}/animations/m/ONE.hkx`]: animation(1),
    [`${CHARACTER}/animations/other/two.hkx`]: animation(1),
  };
  expect(codesOf({ ...list, ...files })).toEqual(['behavior-fnis-line']);
  expect(codesOf({ ...list, 'M.bsa': archive(files), 'M.esp': buildPlugin([]) })).toEqual(['behavior-fnis-line']);
});

describe("DAF's names", () => {
  const whole = { [ROOT_GRAPH]: graph({ events: ['WaveGoodbye'], variables: { bWaving: BOOL, fWaveRate: REAL } }) };
  const severities = (files: object) => diagnosticsOf({ ...files }).map(({ severity }) => severity);

  it.each([
    ['right, in any case', dafMod('wavegoodbye', { FWAVERATE: 2 }), [], []],
    ['of another type', dafMod('WaveGoodbye', { bWaving: 1 }), ['error'], ['error']],
    ['one edit off', dafMod('WaveGodbye', { fWaveRat: 2 }), ['warning', 'warning'], ['error', 'error']],
    ['short and one edit off', dafMod('WaveGoodbye', { bWavin: 0 }), ['info'], ['error']],
    ["the game's own", dafMod('IdleTake', { Speed: 2 }), [], ['error', 'error']],
    ["another mod's", dafMod('Qx_Other'), ['info'], ['error']],
  ])('%s', (_name, mod, beside, within) => {
    expect([severities({ ...patch, ...mod }), severities({ ...whole, ...mod })]).toEqual([beside, within]);
  });

  it('link to the line that defines them', () => {
    expect(diagnosticsOf({ ...patch, ...dafMod('WaveGodbye') })).toMatchObject([
      { hint: 'Did you mean "WaveGoodbye"?', related: [{ path: `${PATCH}/#0106.txt`, line: 5 }] },
    ]);
  });

  it('that only wait for the engine say so', () => {
    expect(diagnosticsOf({ ...patch, [ROOT_GRAPH]: graph({}), ...dafMod('WaveGoodbye') })[0].hint).toContain(
      'run Pandora or Nemesis again',
    );
  });

  it('play nothing if only the injector adds them', () => {
    const mod = { ...dafMod('WaveGoodbye'), [INJECTOR]: [injected('WaveGoodbye')] };
    expect([codesOf(mod), codesOf({ ...mod, ...patch })]).toEqual([['daf-preset-injected-animation'], []]);
  });

  it('are all defined in the example', () => {
    const files = exampleFiles('friendly-wave');
    expect([codesOf(files), definedIn(files).names]).toEqual([[], ['FW_WaveHello', 'FW_WaveSpeed:2']]);
  });
});

describe('a fixed duration', () => {
  const check = (duration: number, members: object, writes = {}) =>
    diagnosticsOf({
      [ROOT_GRAPH]: graph({
        variables: { fRate: [REAL, 0x40800000] },
        plays: { Wave: clip('Animations\\Wave.hkx', members) },
      }),
      [WAVE]: animation(5),
      ...dafMod('Wave', writes, { durations: [duration] }),
    }).map(({ message }) => /lasts (.*)\./.exec(message)![1]);
  const cropped = {
    'clip.cropStartAmountLocalTime': 0.25,
    'clip.cropEndAmountLocalTime': 0.75,
    'clip.playbackSpeed': 2,
  };

  it('is held to the cropped clip at its speed', () => {
    expect([500, 1800, 2500, 5000].map((duration) => check(duration, cropped))).toEqual([
      ['2000 ms'],
      [],
      [],
      ['2000 ms'],
    ]);
    expect(check(2000, { ...cropped, 'clip.enforcedDuration': 9 })).toEqual(['9000 ms']);
  });

  it('is left alone for a loop, and for a speed that the preset sets', () => {
    expect(check(100, { 'clip.mode': 1 })).toEqual([]);
    expect(check(100, boundTo('playbackSpeed', 0))).toEqual(['1250 ms, unless something changes "fRate"']);
    expect(check(100, boundTo('playbackSpeed', 0), { fRate: 2 })).toEqual([]);
  });
});

describe('a variable that the snapshot does not list', () => {
  const run = (definitions: object, snapshot: object = { actor: {} }, files: object = patch) =>
    evaluateVariables(setOf({ ...files, [VARIABLES]: definitions }), { variables: 'M/f', snapshot });

  it("takes its type from the source's files, in /simulate too", () => {
    expect(run({ bWaving: { value: 1, type: 2 } }).status).toBe('skipped');
    expect(run({ bWaving: { value: 1, type: 0 } })).toMatchObject({ status: 'ok', assumptions: [] });
    expect(
      run({ vAim: { value: 1, type: 2 } }, {}, { [ROOT_GRAPH]: graph({ variables: { vAim: VECTOR4 } }) }).status,
    ).toBe('skipped');
    const simulation = simulate(setOf({ ...patch, ...dafMod('WaveGoodbye', { bWaving: 2 }) }), {
      event: 6,
      snapshot: { actor: {}, target: {} },
    });
    expect(JSON.stringify(simulation)).toContain('graph-type-mismatch');
  });

  it("but not from the unmodded game's, nor against the snapshot, nor for the Target", () => {
    expect(run({ Speed: { value: 1, type: 0 } }).status).toBe('ok');
    expect(run({ bWaving: { value: 1, type: 2 } }, { actor: { graph: [{ name: 'bWaving', type: 2 }] } }).status).toBe(
      'ok',
    );
    expect(run({ bWaving: { value: 1, type: 2, target: true } }, { target: {} }).status).toBe('ok');
  });

  it('still has no value', () => {
    expect(run({ Out: { value: ['fWaveRate', 2], type: 2 } }).missing).toMatchObject([{ pointer: '/actor/graph/-' }]);
  });
});
