import type { Referee } from '../../../analysis/competitions/referee.ts';
import { catalogOf } from '../../../core/catalog.ts';
import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import type { InvolvedFile } from '../../../core/conflicts/finding.ts';
import { sha256Of } from '../../../core/files/mod-file.ts';
import { partsOf, type Test } from '../conditions/tests.ts';
import type { Submod } from '../model.ts';
import { ExampleFinder } from './certainty.ts';
import { Knowledge } from './knowledge.ts';
import { modelOf, type AnimationArena, type SubmodEntrant } from './model.ts';
import { userConfigOf } from './user-config.ts';
import { witnessOf } from './witness.ts';
import { deadWords, nameOfSubmod, pairWords, placesOf, tieWords } from './wording.ts';

export const refereeOf = perSet((set): Referee<SubmodEntrant, AnimationArena> => {
  const model = modelOf(set);
  const knowledge = new Knowledge(set);
  let finder: ExampleFinder | undefined;
  const examples = (): ExampleFinder => (finder ??= new ExampleFinder(set, knowledge, model.formulas.unknowns));
  return {
    competition: model.competition,
    kinds: { dead: 'oar-dead', tie: 'oar-tie', override: 'oar-override' },
    priorities: [2 ** 31 - 1, -(2 ** 31)],

    isCertain: (overlap) => examples().certain(overlap) !== undefined,
    tieGroupOf: ({ tieGroup }) => tieGroup,

    proofOf(verdict) {
      const { assignment, assumptions } =
        verdict.certainty === 'certain' ? examples().certain(verdict)! : examples().possible(verdict);
      return { ...witnessOf(model, catalogOf(set), verdict, assignment), assumptions };
    },
    describePair: (verdict) => pairWords(model, verdict),
    tieInBrief: tieWords,
    describeDead: (entrant, cover, certainty) => deadWords(model, entrant, cover, certainty),
    nameOf: ({ submod }) => nameOfSubmod(submod),
    placesOf: ({ submod }) => placesOf(submod),
    includesOf: ({ submod }) => presetFilesOf(set, submod),

    stakesOf: ({ submod }) => [...submod.replacements.keys()],
    reachOf: ({ submod }) => [digestOf(submod.test), model.switchedOff.get(submod)],

    grounds: {
      stakeOf: ({ animations }) => animations[0]!,
      premises: () => examples().premises,
      takeReadings: () => knowledge.takeReadings(),
      confirms: (reading) => knowledge.confirms(reading),
    },

    withPriority: ({ submod }, priority) => userConfigOf(submod, priority),
  };
});

/** The mod's config, if the submod uses a preset from it. */
function presetFilesOf({ tree }: ConfigSet, { path, conditions }: Submod): InvolvedFile[] {
  const pending = [...conditions];
  for (const condition of pending) {
    if (condition.path !== path) return [tree.get(condition.path)!];
    for (const child of condition.children) pending.push(child);
  }
  return [];
}

const digests = new WeakMap<Test, string>();

/** Equal for equal tests of two states of a pack, which their ids are not. */
function digestOf(test: Test): string {
  let digest = digests.get(test);
  if (!digest) {
    const parts = partsOf(test).map(digestOf);
    const leaf =
      parts.length > 0
        ? ''
        : JSON.stringify(test, (name, value: unknown) => (name === 'id' || name === 'follows' ? undefined : value));
    digests.set(test, (digest = sha256Of(`${test.kind} ${parts.join()} ${leaf}`)));
  }
  return digest;
}
