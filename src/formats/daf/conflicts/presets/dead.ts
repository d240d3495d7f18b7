import { idOf } from '../../../../analysis/identity.ts';
import { Contest } from '../../../../analysis/solver/contest.ts';
import { coverOf } from '../../../../analysis/solver/cover.ts';
import type { Fact, World } from '../../../../analysis/solver/rule.ts';
import { findWorld } from '../../../../analysis/solver/search.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import { CERTAINTIES, type Certainty, type Description, type Finding } from '../../../../core/conflicts/finding.ts';
import type { Row, Table } from '../../../../core/conflicts/table.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import { PLAYER } from '../../../../core/forms/identifier.ts';
import { FAMILIES, formOf, isPlayer, isPlayerRef, mayBeSame } from './facts.ts';
import { chanceOf, modelOf, type PresetModel, type PresetRule } from './model.ts';
import { FORM } from './things.ts';
import { groupFilesOf, nameOfEvent, nameOfFact, placesOf, PLAYER_REF_ASSUMPTION } from './wording.ts';

type Words = Pick<Description, 'message' | 'advice'>;

const NAMED_FAMILIES = [FAMILIES.forms, FAMILIES.actors, FAMILIES.locations];

/** A row for each preset, solved when asked. */
export class DeadTable implements Table {
  readonly certainties = CERTAINTIES;
  readonly #model: PresetModel;
  readonly #findings = new Map<PresetRule, Finding | undefined>();
  #byId: ReadonlyMap<string, PresetRule> | undefined;

  constructor(set: ConfigSet) {
    this.#model = modelOf(set);
  }

  row(index: number): Row | undefined {
    const rule = this.#model.rules[index];
    return rule && { length: 1, partiesAt: () => [rule.preset.file], findingAt: () => this.#findingOf(rule) };
  }

  find(id: string): Finding | undefined {
    this.#byId ??= new Map(
      this.#model.rules.map((rule) => [idOf({ kind: 'preset-dead', parties: [rule.preset.file] }), rule]),
    );
    const rule = this.#byId.get(id);
    return rule && this.#findingOf(rule);
  }

  #findingOf(rule: PresetRule): Finding | undefined {
    if (!this.#findings.has(rule)) this.#findings.set(rule, deadFinding(this.#model, rule));
    return this.#findings.get(rule);
  }
}

/** The stronger presets that cover a dead one. Empty if it never matches. */
export function shadowsOf(rule: PresetRule): PresetRule[] {
  const scenes = [...rule.scenes.keys()];
  const proof = scenes.flatMap((scene) => {
    const answer = chanceOf(rule, scene);
    return answer.status === 'none' ? [...answer.rivals] : [];
  });
  return coverOf(
    rule,
    scenes.map(({ contest }) => contest),
    proof,
  );
}

function deadFinding(model: PresetModel, rule: PresetRule): Finding | undefined {
  let undecided = false;
  for (const scene of rule.scenes.keys()) {
    const { status } = chanceOf(rule, scene);
    if (status === 'found') return undefined;
    undecided ||= status === 'undecided';
  }
  const assumptions = undecided ? [] : aliasAssumptions(model, rule);
  const certainty: Certainty = undecided ? 'undecided' : assumptions.length > 0 ? 'possible' : 'certain';
  let cover: readonly PresetRule[] | undefined;
  const shadows = (): readonly PresetRule[] => (cover ??= undecided ? [] : shadowsOf(rule));
  return {
    kind: 'preset-dead',
    certainty,
    parties: [rule.preset.file],
    causes: () => shadows().map(({ preset }) => preset.file),
    involved: () => [rule, ...shadows()].flatMap(({ preset }) => groupFilesOf(preset)),
    describe: () => ({
      ...wordsFor(rule, shadows(), certainty),
      assumptions,
      shadowedBy: shadows().map(({ preset }) => preset.file),
      winners: shadows().length > 0 ? [rule.preset.file] : [],
      places: () => [rule, ...shadows()].flatMap(({ preset }) => placesOf(preset)),
    }),
  };
}

/** It could play after all if an EditorID and a FormID, which no plugin links, were one form. */
function aliasAssumptions({ facts }: PresetModel, rule: PresetRule): string[] {
  if (!NAMED_FAMILIES.some((family) => facts.uses(family, 'editor-id') && facts.uses(family, 'form-id'))) return [];
  for (const { contest } of rule.scenes.keys()) {
    const answer = findWorld(contest, { tests: rule.tests, priority: rule.priority, together: mayBeSame });
    if (answer.status === 'found') return aliasesIn(answer.world);
    if (answer.status === 'undecided') return ['No EditorID in these presets names the same form as a FormID in them.'];
  }
  return [];
}

function aliasesIn(world: World): string[] {
  return NAMED_FAMILIES.map((family) =>
    world.of(family).toSorted((a, b) => formOf(a).naming.localeCompare(formOf(b).naming)),
  )
    .filter((names): names is [Fact, Fact] => names.length === 2)
    .map(([one, other]) =>
      isPlayerRef(one) ? PLAYER_REF_ASSUMPTION : `${nameOfFact(one)} is not the same form as ${nameOfFact(other)}.`,
    );
}

function wordsFor(rule: PresetRule, shadows: readonly PresetRule[], certainty: Certainty): Words {
  const name = nameOfFile(rule.preset.file);
  if (certainty === 'undecided') {
    return {
      message: `${name} may never play. The solver reached its budget before it found a case where it does.`,
      advice: 'Simulate an event on which it should play, and see which preset wins.',
    };
  }
  const verdict = `${name} ${certainty === 'certain' ? 'can' : 'may'} never play`;
  if (shadows.length === 0) {
    return (
      playerRefWords(rule, verdict, certainty) ?? {
        message: `${verdict}: ${whyNever(rule)}.`,
        advice: 'Correct its filters or its events.',
      }
    );
  }
  const stronger = listOf(
    shadows.map(({ preset }) => `${nameOfFile(preset.file)} with priority ${preset.priority}`),
    'or',
    4,
  );
  return {
    message: `${verdict}. It has priority ${rule.priority}, and wherever it matches, so does ${stronger}.`,
  };
}

function playerRefWords({ tests, preset }: PresetRule, verdict: string, certainty: Certainty): Words | undefined {
  const actors = tests.find(({ family }) => family === FAMILIES.actors)?.anyOf ?? [];
  const playerRef = [...actors].some(isPlayer) ? undefined : [...actors].find(isPlayerRef);
  if (!playerRef || !preset.events.every(({ playerOnly }) => playerOnly)) return undefined;
  const events = listOf(preset.events.map(nameOfEvent), 'or', 3);
  return {
    message:
      `${verdict}: the actor on ${events} is always the player, whom its actors filter names only as ${quote(playerRef.text)}. ` +
      'No plugin links that EditorID to the player, so it counts as another actor. ' +
      (certainty === 'certain'
        ? 'It would not play if it counted as the player, either.'
        : 'If the game finds the player by that name, the preset works.'),
    advice: `Write ${quote(PLAYER.text)} in its place${certainty === 'certain' ? ', and check again' : ', which always names the player'}.`,
  };
}

function whyNever({ tests, scenes, preset }: PresetRule): string {
  const events = listOf(preset.events.map(nameOfEvent), 'or', 3);
  const empty = tests.find(({ anyOf, noneOf }) => anyOf.size > 0 && [...anyOf].every((fact) => noneOf.has(fact)));
  if (empty) return `its ${empty.family.name} filter excludes all that it includes`;
  if (scenes.size === 0) {
    const { family } = tests.find(({ family, anyOf }) => anyOf.size > 0 && FORM.families.includes(family))!;
    return `its ${family.name} filter needs a form, and there is none on ${events}`;
  }
  const hopeless = tests.find((test) =>
    [...scenes.keys()].every(
      ({ setting }) => findWorld(new Contest(setting, []), { tests: [test], priority: 0 }).status === 'none',
    ),
  );
  if (hopeless?.family === FAMILIES.actors && preset.events.every(({ playerOnly }) => playerOnly)) {
    return `its actors filter leaves out the player, who is always the actor on ${events}`;
  }
  if (hopeless?.family === FAMILIES.forms) return 'its forms filter names only references, and DAF tests base records';
  return hopeless?.family === FAMILIES.form_types
    ? `no form on ${events} has a type that its form_types filter allows`
    : `its filters cannot all pass on ${events}`;
}
