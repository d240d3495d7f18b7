import type { ConfigSet } from '../../core/config-set.ts';
import { countOf } from '../../core/diagnostics/wording.ts';
import { unsavedSource } from '../../core/resolved.ts';
import { snapshotSchema } from '../../core/snapshot/schemas.ts';
import type { Candidate, Resolution } from '../../formats/oar/resolve/schemas.ts';
import { answersFor, type Answers } from '../../formats/questions.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { readJsonInput } from '../json-input.ts';
import { placeOf, readMod, uploadOptionsOf } from '../local-mod.ts';
import { readPack } from '../local-pack.ts';
import { factLines, statusOf } from '../outcome-text.ts';
import { print, printJson, styled, type Line } from '../terminal.ts';

const TEXT_LIMIT = 50;
const JSON_LIMIT = 1000;

const MARKS = {
  passed: styled('pass', 'green'),
  failed: styled('fail', 'red'),
  unknown: styled('?   ', 'yellow'),
  disabled: styled('off ', 'dim'),
};

export async function run(args: Arguments): Promise<number> {
  const [path, animation, extra] = args.has('mo2') ? [undefined, ...args.operands] : args.operands;
  if (extra !== undefined || (path === undefined && !args.has('mo2')))
    throw wrongCall('Give either PATH or --mo2 INSTANCE.');
  if (animation === undefined && !args.has('list'))
    throw wrongCall('ANIMATION is missing. --list shows those that are replaced.');
  for (const flag of ['profile', 'game-folder']) {
    if (args.has(flag) && !args.has('mo2')) throw wrongCall(`--${flag} goes with --mo2.`);
  }
  const snapshotFile = args.path('snapshot');
  const snapshot = snapshotFile === undefined ? {} : readJsonInput(snapshotFile, snapshotSchema);
  const json = args.has('json');
  const set: ConfigSet =
    path === undefined
      ? (await readPack(args, [])).set
      : (await readMod(placeOf(pathOf(path)), uploadOptionsOf(args), json)).set;
  const answers = await answersFor(set);
  const show = (answer: object, lines: () => Line[]): void =>
    json ? printJson({ ...answer, resolved: unsavedSource(set).resolved }) : print(lines());

  if (animation === undefined || args.has('list')) {
    const page = answers.replacedAnimations({ query: animation, limit: json ? JSON_LIMIT : TEXT_LIMIT });
    show(page, () => listLines(page));
    return 0;
  }
  if (args.has('facts')) {
    const facts = answers.animationFacts({ animation });
    show(facts, () => JSON.stringify(facts.snapshot, null, 2).split('\n'));
    return 0;
  }
  const resolution = answers.resolveAnimation({ animation, snapshot, trace: args.has('trace') });
  show(resolution, () => linesOf(resolution));
  return resolution.status === 'ok' ? 0 : 1;
}

function listLines({ items, total }: ReturnType<Answers['replacedAnimations']>): Line[] {
  return [
    ...items.map(({ animation, submods }): Line => [animation, styled(`  ${countOf(submods, 'submod')}`, 'dim')]),
    `${countOf(total!, 'animation')}${total! > items.length ? ': give words after --list to narrow them down' : ''}.`,
  ];
}

function linesOf(resolution: Resolution): Line[] {
  const { status, winner, candidates, leftOut, similar } = resolution;
  const result = {
    ok: `${winner?.file} plays`,
    none: `${candidates.length > 0 ? 'no submod passes' : 'no loaded, enabled submod has this path'}, so the original plays`,
    undetermined: 'submods tie, and which one plays can change between launches',
    incomplete: 'the winner depends on facts that were not given',
  }[status];
  return [
    [statusOf(status), `: ${result}.`],
    ...(winner?.variants ?? []).map(({ file, chance, disabled, playOnce }) => {
      const share = chance === null ? (playOnce ? 'once' : 'in order') : `${Number((chance * 100).toFixed(1))}%`;
      return `  ${disabled ? 'disabled' : share}  ${file.slice(file.lastIndexOf('/') + 1)}`;
    }),
    ...(similar.length > 0 ? ['', styled('Did you mean:', 'bold'), ...similar.map((path) => `  ${path}`)] : []),
    ...(candidates.length + leftOut.length > 0 ? [''] : []),
    ...candidates.flatMap(candidateLines),
    ...leftOut.flatMap(({ submod, reason }): Line[] => [[styled('  left out', 'red'), ` ${submod}`], `    ${reason}`]),
    ...factLines(resolution),
  ];
}

function candidateLines({ outcome, priority, submod, mod, reason, trace }: Candidate): Line[] {
  return [
    [
      styled(`  ${outcome}`, outcome === 'won' ? 'green' : 'yellow'),
      ` ${priority} ${submod}`,
      styled(mod === null ? '' : ` (${mod})`, 'dim'),
    ],
    `    ${reason}`,
    ...(trace?.conditions ?? []).map(({ depth, text, result, found, line }): Line => [
      '    ',
      MARKS[result],
      ` ${'  '.repeat(Math.min(depth, 20))}${text}`,
      styled(`  line ${line}${found === null ? '' : `, found ${found}`}`, 'dim'),
    ]),
    ...(trace?.truncated ? ['    and more'] : []),
  ];
}
