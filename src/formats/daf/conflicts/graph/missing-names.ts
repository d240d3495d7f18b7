import { judgeName } from '../../../../core/behavior/judge.ts';
import type { NameKind } from '../../../../core/behavior/names.ts';
import { behaviorNamesOf } from '../../../../core/behavior/source.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Finding, type LabelledPlace } from '../../../../core/conflicts/finding.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../../core/files/tree.ts';
import { idleOf } from '../../presets/link-steps.ts';
import { loadedDafOf } from '../../source.ts';
import { assumeItRuns, graphUsersOf, placeOfUse } from './users.ts';

const NOUNS = { event: 'animation event', variable: 'graph variable' };
const EFFECTS = { event: 'nothing plays', variable: 'the animation is skipped' };

/** One config's uses of one name. */
interface Naming {
  readonly file: TreeFile;
  readonly kind: NameKind;
  readonly name: string;
  /** Empty if the config runs. */
  readonly assumptions: string[];
  readonly places: () => LabelledPlace[];
}

/** One finding for each config and name. Those of one name come together. */
export function* missingBehaviorNames(set: ConfigSet): Generator<Finding> {
  const names = behaviorNamesOf(set);
  if (!names.complete) return;
  const bySubject = new Map<string, Naming[]>();
  for (const naming of namingsIn(set)) {
    const key = naming.name.toLowerCase();
    if (names.list(naming.kind)!.has(key)) continue;
    const subject = `${naming.kind} ${key}`;
    if (!bySubject.get(subject)?.push(naming)) bySubject.set(subject, [naming]);
  }
  for (const [subject, namings] of bySubject) {
    const title = `No graph has the ${NOUNS[namings[0]!.kind]} ${quote(namings[0]!.name)}.`;
    for (const { file, kind, name, assumptions, places } of namings) {
      yield {
        kind: 'missing-behavior-name',
        certainty: assumptions.length === 0 ? 'certain' : 'possible',
        parties: [file],
        subject,
        group: { key: subject, title },
        describe: () => ({
          message: `${nameOfFile(file)} names the ${NOUNS[kind]} ${quote(name)}, which the behaviour lacks, so ${EFFECTS[kind]}.`,
          advice: judgeName(names, kind, name)!.hint(),
          assumptions,
          places,
        }),
      };
    }
  }
}

function* namingsIn(set: ConfigSet): Iterable<Naming> {
  for (const { file, document, causes } of loadedDafOf(set).linkedPresets) {
    const assumptions = causes.length === 0 ? [] : [`${nameOfFile(file)} is repaired: it does not load now.`];
    const events = document.animations.filter(({ value }) => value.trim() !== '' && !idleOf(value));
    for (const [key, name] of new Map(events.map(({ value }) => [value.toLowerCase(), value]))) {
      const places = (): LabelledPlace[] =>
        events
          .filter(({ value }) => value.toLowerCase() === key)
          .slice(0, MAX_PLACES)
          .map((span) => ({
            mod: file.mod,
            path: file.path,
            ...document.reporter.lines.rangeOf(span),
            label: `sends ${name}`,
          }));
      yield { file, kind: 'event', name, assumptions, places };
    }
  }
  for (const user of graphUsersOf(set)) {
    const assumptions = user.runs ? [] : [assumeItRuns(user)];
    for (const all of user.uses.values()) {
      // The Target may be anything, with a behaviour of its own.
      const uses = all.filter(({ on }) => on === 'actor');
      const places = (): LabelledPlace[] => uses.slice(0, MAX_PLACES).map((use) => placeOfUse(user, use));
      if (uses[0]) yield { file: user.file, kind: 'variable', name: uses[0].name, assumptions, places };
    }
  }
}
