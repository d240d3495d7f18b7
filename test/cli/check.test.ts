import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../../src/cli/command-table.ts';
import { frameOf } from '../../src/cli/frames.ts';
import { pathsIn } from '../../src/cli/local-mod.ts';
import { folderOf, sevenZipOf, under } from '../support/archives.ts';
import { useCli } from '../support/cli.ts';
import { bytesOf, DAF } from '../support/files.ts';
import { BROKEN_MOD, PRESET, SAMPLE_INSTALLER, SAMPLE_MOD, VARIABLES } from '../support/sample-mod.ts';

const cli = useCli();

describe('check', () => {
  it('passes a correct mod', async () =>
    expect(await cli.run(['check', folderOf(SAMPLE_MOD)])).toMatchObject({
      status: 0,
      stdout: 'Checked 2 files: no problems.\n',
    }));

  it('says what it left out, and what was silenced', async () => {
    const cwd = folderOf({
      ...SAMPLE_MOD,
      'MCM/Config/Sip/config.json': '{,}',
      'Sip/old.json': '{,}',
      '.vscode/settings.json': '{,}',
      'loadstone.json': { ignore: [{ path: 'Sip/old.json' }] },
    });
    expect((await cli.run(['check', '.'], { cwd })).stdout.split('\n')).toEqual([
      'Not checked: MCM/Config/Sip/config.json and Sip/old.json.',
      'loadstone.json silences 1 warning or note.',
      'Checked 2 files; 2 more are in formats that Loadstone does not know. Found nothing wrong in what was checked.',
      '',
    ]);
    expect((await cli.run(['check', 'MCM/Config/Sip/config.json', '--json'], { cwd })).json()).toMatchObject({
      coverage: { checked: [], unchecked: [{ path: 'MCM/Config/Sip/config.json' }] },
      ignored: 0,
    });
  });

  it('shows a mistake in its line, with no colour in a pipe', async () => {
    const cwd = folderOf(
      under('My Mod/Data', {
        ...SAMPLE_MOD,
        [PRESET]: '{\r\n\t"events": [5, 99], "animations": ["Drink"], "variables": ["drink"]\r\n}',
      }),
    );
    const { status, stdout } = await cli.run(['check', '.\\My Mod\\'], { cwd, env: { CI: 'true', NO_COLOR: '' } });
    expect(status).toBe(1);
    expect(stdout).toContain(
      [
        ` --> ${join('My Mod/Data', PRESET)}:2:16`,
        '  |',
        '2 |     "events": [5, 99], "animations": ["Drink"], "variables": ["drink"]',
        '  |                   ^^ the game refuses the file',
        '  |',
        '  = help: ',
      ].join('\n'),
    );
  });

  it('reads an archive, and keeps its own exit status', async () => {
    const cwd = folderOf({
      'mod.7z': await sevenZipOf({ ...under('A', SAMPLE_MOD), ...under('B', BROKEN_MOD) }, '-t7z'),
    });
    expect(await cli.run(['check', 'mod.7z'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--root "B"'),
    });
    expect((await cli.run(['check', 'mod.7z', '--root', 'B'], { cwd })).status).toBe(1);
  });

  it('checks one file against the mod around it, and reports only that file', async () => {
    const mod = folderOf({ ...SAMPLE_MOD, [`${DAF}/animData/Sip/other.json`]: '{' });
    expect((await cli.run(['check', join(mod, PRESET), '--json'])).json()).toMatchObject({
      valid: true,
      diagnostics: [],
    });
    expect((await cli.run(['check', 'other.json'], { cwd: join(mod, DAF, 'animData/Sip') })).status).toBe(1);
  });

  it("points at an installer option's own file", async () => {
    const cwd = folderOf(SAMPLE_INSTALLER);
    const { stdout } = await cli.run(['check', '.', '--format', 'github'], { cwd });
    expect(stdout).toContain(
      `::error file=Slow/${PRESET},line=2,endLine=2,col=40,endColumn=40,title=daf-json-syntax::With `,
    );
    expect((await cli.run(['check', join('Fast', PRESET)], { cwd })).status).toBe(0);
    expect((await cli.run(['check', join('Slow', PRESET)], { cwd })).status).toBe(1);
  });

  it.each(['text', 'json', 'github'])("sends no control code of a file's to the terminal, as %s", async (format) => {
    const mod = folderOf({ [PRESET]: '{"\\u009b2J\\u202e\\n::stop": 1, "x": "\x1b[2J\x9b"}' });
    const { stdout } = await cli.run(['check', mod, '--format', format]);
    expect(stdout).toContain('\\u009b2J\\u202e');
    expect(stdout).not.toMatch(/^::stop|[^\P{Cc}\n]|\u202e/mu);
  });

  it('reads Lua too', async () =>
    expect((await cli.run(['check', folderOf({ 'SKSE/Plugins/JCData/lua/a/init.lua': 'return {' })])).stdout).toContain(
      'init.lua:1:',
    ));

  it('checks again when a file changes', async () => {
    const mod = folderOf(BROKEN_MOD);
    const { output } = cli.start(['check', mod, '--watch']);
    await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('1 error');
    writeFileSync(join(mod, PRESET), bytesOf(SAMPLE_MOD[PRESET]));
    await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('no problems');
  });

  it('shows only the neighbourhood of a mistake in a very long line', () => {
    const place = { path: 'a', line: 1, column: 5001, endLine: 1, endColumn: 5004 };
    const bytes = Buffer.from(`${'界'.repeat(5000)}bad${'x'.repeat(5000)}`);
    const frame = frameOf({ severity: 'error', code: 'c', message: 'm', ...place }, { name: 'a', bytes });
    const [line, mark] = frame.slice(3, 5).map((pieces) => pieces.map((piece) => piece.text ?? piece).join(''));
    expect(line).toBe(`1 | …${'界'.repeat(50)}bad${'x'.repeat(67)}…`);
    expect(mark).toBe(`  | ${' '.repeat(101)}^^^`);
  });
});

describe('eval, simulate and solve', () => {
  const scaled = { ...SAMPLE_MOD, [VARIABLES]: { durationMs: 100, II_Speed: { type: 2, value: '0x801~Sip.esp' } } };

  it('evaluates with a snapshot, and says what is missing without one', async () => {
    const world = Buffer.from(`\ufeff${JSON.stringify({ globals: [{ form: '0x801~Sip.esp', value: 2 }] })}`, 'utf16le');
    const cwd = folderOf({ ...under('mod', scaled), 'world.json': world });
    const args = ['eval', 'mod', 'Sip/drink', '--duration', 'durationMs'];
    expect(await cli.run([...args, '--snapshot', 'world.json'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(
        'ok: the animation plays for 100 ms.\n  writes II_Speed = 2 (Float, on the actor)\n',
      ),
    });
    expect(await cli.run(args, { cwd })).toMatchObject({ status: 1, stdout: expect.stringContaining('at /globals/-') });
    expect(await cli.run([...args, '--snapshot', '-'], { cwd, input: '{"actr": {}}' })).toMatchObject({
      status: 2,
      stderr: 'error: standard input: Unknown field "actr"\n',
    });
  });

  it('shows why the game would refuse the file', async () =>
    expect(await cli.run(['eval', folderOf({ [VARIABLES]: '{"a": 1,}' }), 'Sip/drink'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('1 | {"a": 1,}'),
    }));

  it('simulates an event given by number or name', async () => {
    const mod = folderOf(SAMPLE_MOD);
    expect(await cli.run(['simulate', mod, '--event', 'itempickup'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1. Drink from 0 ms, for 3200 ms'),
    });
    expect(await cli.run(['simulate', mod, '--event', '6'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^none/),
    });
  });

  it('prints a value alone, and a reason apart from it', async () => {
    const cwd = folderOf({ 'a.json': { speeds: [1.5] } });
    expect(await cli.run(['solve', 'a.json', '.speeds[0]', '--as', 'int'], { cwd })).toMatchObject({
      status: 0,
      stdout: '1\n',
    });
    expect(await cli.run(['solve', 'a.json', '.sped', '--as', 'int', '--default', '-1'], { cwd })).toMatchObject({
      status: 1,
      stdout: '-1\n',
      stderr: expect.stringMatching(/^not found: /),
    });
  });
});

describe('a wrong call', () => {
  it.each([
    [['chekc'], "Unknown command 'chekc' (Did you mean check?)"],
    [['pack'], 'Usage: loadstone pack'],
    [['check'], "Missing required argument 'PATH'"],
    [['check', 'My', 'Mod'], 'Quote a path that has spaces.'],
    [['check', '.', '--wacth'], "Unknown option '--wacth' (Did you mean --watch?)"],
    [['check', '.', '--root', '--watch'], '--root needs a value'],
    [['check', '.', '--root', 'a', '--root=b'], '--root is given twice.'],
    [['check', '.', '--format', 'xml'], '--format takes text, json or github, not "xml".'],
    [['check', 'absent'], 'Cannot read absent: there is no such file or folder.'],
    [['check', '.'], 'There are no files in .'],
    [['simulate', '.', '--event', '99'], 'There is no event "99".'],
    [['conflicts'], 'Give either the paths of mods, or --mo2 INSTANCE.'],
    [['conflicts', '--mo2', '.'], 'Name the folder that has ModOrganizer.ini'],
  ])('%j exits with 2', async (args, message) =>
    expect(await cli.run(args, { cwd: folderOf() })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    }),
  );

  it('is a problem document with --json', async () =>
    expect((await cli.run(['check', 'absent', '--json'])).json()).toMatchObject({ code: 'input-unreadable' }));
});

it('has help for every command, whose examples use only its options', async () => {
  const { stdout } = await cli.run(['--help']);
  for (const [name, { flags, examples }] of Object.entries(COMMANDS)) {
    expect(stdout).toContain(`  ${name} `);
    const used = Array.from(examples.join(' ').matchAll(/--([\w-]+)/g), ([, flag]) => flag);
    expect(Object.keys(flags)).toEqual(expect.arrayContaining(used));
  }
  expect((await cli.run(['pack', 'import', '-h'])).stdout).toContain('Examples:\n  loadstone pack import --mo2');
});

it('finds one file among those of its mod in any letter case, as Windows takes a typed path', () => {
  const folder = folderOf({ 'FightClub/Config.json': '{', 'Other/a.json': '{}' });
  expect(pathsIn({ kind: 'file', folder, path: join(folder, 'fightclub', 'config.JSON') })).toEqual([
    'FightClub/Config.json',
  ]);
});

it('names the mod when it is given a folder inside one', async () => {
  const folder = folderOf(SAMPLE_MOD);
  expect((await cli.run(['check', join(folder, DAF)])).stdout).toContain(`check "${folder}" instead.`);
});
