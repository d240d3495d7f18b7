import { didYouMean } from '../../core/diagnostics/suggest.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { unsavedSource } from '../../core/resolved.ts';
import { snapshotSchema } from '../../core/snapshot/schemas.ts';
import { EVENTS, simulate } from '../../formats/daf/provides.ts';
import type { EventChoice, Simulation } from '../../formats/daf/simulation/schemas.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { readJsonInput } from '../json-input.ts';
import { placeOf, readMod, uploadOptionsOf, warnIfNothingChosen, type LocalMod } from '../local-mod.ts';
import { calculationLines, factLines, statusOf } from '../outcome-text.ts';
import { print, printJson, styled, type Line } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const snapshotFile = args.path('snapshot');
  const request = {
    ...eventOf(args),
    snapshot: snapshotFile === undefined ? {} : readJsonInput(snapshotFile, snapshotSchema),
    trace: args.has('trace'),
  };
  const mod = await readMod(placeOf(pathOf(args.operands[0]!)), uploadOptionsOf(args), args.has('json'));
  warnIfNothingChosen(mod.upload);
  const simulation = simulate(mod.set, request);
  if (args.has('json')) printJson({ ...simulation, resolved: unsavedSource(mod.set).resolved });
  else print(linesOf(simulation, mod));
  return simulation.status === 'ok' ? 0 : 1;
}

function eventOf(args: Arguments): EventChoice {
  const [written, customEvent] = [args.text('event'), args.text('custom-event')];
  if (!written === !customEvent) throw wrongCall('Give either --event or --custom-event.');
  if (!written) return { customEvent };
  const event = EVENTS.find(({ id, name }) => String(id) === written || name.toLowerCase() === written.toLowerCase());
  if (event) return { event: event.id };
  const names = EVENTS.map(({ name }) => name);
  const advice = didYouMean(written, names) ?? `Events go from 1 to ${EVENTS.length}; others need --custom-event.`;
  throw wrongCall(`There is no event ${quote(written)}. ${advice}`);
}

function linesOf(simulation: Simulation, mod: LocalMod): Line[] {
  const { status, event, winner, tie, delayMs, steps, candidates, notLoaded } = simulation;
  const result = winner
    ? `${winner.path} ${tie ? 'probably plays (it is tied)' : 'plays'}${delayMs ? `, with a delay of ${delayMs} ms` : ''}`
    : status === 'none'
      ? 'no preset matches'
      : 'the winner depends on facts that were not given';
  const others = [
    ...candidates.filter(({ outcome }) => outcome !== 'won').map((other) => ({ ...other, label: other.outcome })),
    ...notLoaded.map((preset) => ({ ...preset, label: 'not loaded' })),
  ];
  return [
    [statusOf(status), `: on ${event.name}, ${result}.`],
    ...steps.flatMap((step, index): Line[] => [
      [
        `${index + 1}. `,
        styled(step.animation, 'bold'),
        ...(step.status === 'ok'
          ? [` from ${step.startMs} ms, for ${step.durationMs} ms`]
          : [' ', statusOf(step.status)]),
      ],
      ...calculationLines(step, mod),
    ]),
    ...(others.length > 0 ? ['', styled('Other presets:', 'bold')] : []),
    ...others.flatMap(({ label, path, reason }): Line[] => [
      [styled(`  ${label}`, 'yellow'), ` ${path}`],
      `    ${reason}`,
    ]),
    ...factLines(simulation),
  ];
}
