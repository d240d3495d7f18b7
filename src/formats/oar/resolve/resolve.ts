// Which file plays.
import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { MAX_NOTES } from '../../../core/snapshot/limits.ts';
import type { Test } from '../conditions/tests.ts';
import type { Document } from '../documents/config.ts';
import { MAX_SHOWN_CONDITIONS } from '../limits.ts';
import { oarOf, runsFemaleProject } from '../load.ts';
import type { Contender, OarModel } from '../model.ts';
import { readSource, type Read } from '../read.ts';
import { RULES } from '../rules.ts';
import { projectsOf } from '../settings.ts';
import { variantsOf } from '../variants.ts';
import { originalPathOf, similarTo } from './animations.ts';
import { traceOf, whyFailed, whyUnknown } from './explain.ts';
import { Judge } from './judge.ts';
import { missingFor } from './missing.ts';
import type { Candidate, Resolution, ResolveRequest } from './schemas.ts';
import { World } from './world.ts';

export function resolveAnimation(set: ConfigSet, request: ResolveRequest): Resolution {
  const model = oarOf(set);
  const animation = originalPathOf(request.animation);
  const contenders = model.contenders.get(animation) ?? [];
  const world = new World(set, request.snapshot, model.pool.factCount);
  const judge = new Judge(world, model.pool.size);

  const best = contenders.find(({ test }) => judge.truthOf(test) === true)?.submod.priority ?? -Infinity;
  const weaker = contenders.findIndex(({ submod }) => submod.priority < best);
  const relevant = weaker < 0 ? contenders : contenders.slice(0, weaker);
  const open: Test[] = relevant.map(({ test }) => test).filter((test) => judge.truthOf(test) === undefined);
  const leaders = relevant.filter(({ test }) => judge.truthOf(test) === true);
  const status =
    open.length > 0 ? 'incomplete' : leaders.length === 0 ? 'none' : leaders.length === 1 ? 'ok' : 'undetermined';

  const outranked = `Its conditions pass, but priority ${best} is higher.`;
  const candidates = contenders.map((contender): Candidate => {
    const { mod, folder: submod, priority } = contender.submod;
    const truth = judge.truthOf(contender.test);
    if (truth === undefined)
      return { mod, submod, priority, outcome: 'unknown', reason: whyUnknown(contender, judge, model.forms) };
    if (!truth) return { mod, submod, priority, outcome: 'failed', reason: whyFailed(contender, judge, model.forms) };
    if (priority < best) return { mod, submod, priority, outcome: 'outranked', reason: outranked };
    return { mod, submod, priority, ...LEADERS[status as keyof typeof LEADERS] };
  });
  if (request.trace) addTraces(candidates, contenders, request.traceOnly, judge, model);

  const winner = status === 'ok' ? winnerOf(leaders[0]!, judge, model) : null;
  const aside = asidesOf(set).get(animation);
  for (const sentence of aside?.assumptions ?? []) world.forms.assume(sentence);
  if (!projectsOf(animation) && relevant.some(({ settings }) => settings.some(Boolean))) {
    world.forms.assume("The project that a submod's settings name is the one that plays this animation.");
  }
  return {
    status,
    animation,
    winner,
    candidates,
    leftOut: aside?.leftOut ?? [],
    similar: contenders.length === 0 && !aside ? similarTo(set, animation) : [],
    missing: missingFor(open, judge),
    assumptions: [...world.forms.assumptions],
    fromPlugins: [...world.forms.fromPlugins.values()],
  };
}

/** What becomes of the highest that pass. */
const LEADERS = {
  ok: { outcome: 'won', reason: 'It has the highest priority of those whose conditions pass.' },
  undetermined: {
    outcome: 'tied',
    reason: 'Another submod passes with the same priority. Which one plays can change between launches.',
  },
  incomplete: {
    outcome: 'unknown',
    reason: 'Its conditions pass, but one of the same or a higher priority needs a fact that is not given.',
  },
} as const;

function addTraces(
  candidates: Candidate[],
  contenders: readonly Contender[],
  only: string[] | undefined,
  judge: Judge,
  model: OarModel,
): void {
  const wanted = only && new Set(only.map((path) => foldPath(path.replaceAll('\\', '/'))));
  let room = MAX_SHOWN_CONDITIONS;
  for (const [position, { submod, replacement }] of contenders.entries()) {
    if (wanted && !wanted.has(foldPath(submod.folder)) && !wanted.has(foldPath(submod.path))) continue;
    const rows = traceOf(submod, judge, model.forms.catalog, room + 1);
    const conditions = rows.slice(0, room);
    room -= conditions.length;
    const truncated = rows.length > conditions.length;
    candidates[position]!.trace = {
      name: submod.name,
      path: submod.path,
      file: replacement.path,
      conditions,
      truncated,
    };
  }
}

function winnerOf(
  { submod, replacement, settings }: Contender,
  judge: Judge,
  { pool }: OarModel,
): Resolution['winner'] {
  const winner = { mod: submod.mod, submod: submod.folder, priority: submod.priority, file: replacement.path };
  if (!replacement.isVariants) return winner;
  const [male, female] = [settings[0], settings.at(-1)].map((entry) => ({
    variantMode: entry?.inOrder ? ('ordered' as const) : ('random' as const),
    variants: variantsOf(replacement, entry),
  }));
  const isFemale = judge.truthOf(runsFemaleProject(pool));
  if (isFemale === undefined && JSON.stringify(male) !== JSON.stringify(female)) {
    judge.world.forms.assume(
      "The variants' settings are DefaultMale's. Give the actor's femaleProject for DefaultFemale's.",
    );
  }
  const chosen = (isFemale ? female : male)!;
  if (chosen.variants.every(({ disabled }) => disabled))
    judge.world.forms.assume('The game survives that every variant is disabled, which it probably does not.');
  return { ...winner, ...chosen };
}

interface Aside {
  readonly leftOut: Resolution['leftOut'];
  readonly assumptions: string[];
}

/** What an answer says of each original path, whatever the world. */
const asidesOf = perSet((set) => {
  const asides = new Map<string, Aside>();
  for (const { place, cause, deciding, animations, parent } of readSource(set).submods) {
    const document = deciding?.document;
    const reason = cause?.message ?? (document?.disabled ? 'It is disabled.' : undefined);
    const unread = cause && place.file && (!deciding || [deciding, parent?.deciding].some(isTooDeep));
    const assumption = unread
      ? `${place.folder} does not play. Loadstone could not read it, though OAR may.`
      : !reason && document?.pairedConditions.length
        ? `The paired conditions of ${place.folder} have no effect.`
        : undefined;
    for (const original of (reason ?? assumption) ? (animations?.replacements.keys() ?? []) : []) {
      if (!asides.has(original)) asides.set(original, { leftOut: [], assumptions: [] });
      const { leftOut, assumptions } = asides.get(original)!;
      if (reason && leftOut.length < MAX_NOTES) leftOut.push({ mod: place.mod, submod: place.folder, reason });
      if (assumption) assumptions.push(assumption);
    }
  }
  return asides;
});

function isTooDeep(read: Read<Document> | undefined): boolean {
  return read?.document.reporter.of(read.file).some(({ code }) => code === RULES['oar-too-deep'].code) ?? false;
}
