import type { FormKey } from '../../../core/forms/identifier.ts';
import { judgeLine, termsOfLine, type Line } from './conditions.ts';
import type { Grants, Round } from './round.ts';
import type { Subject } from './subject.ts';
import { both, either, not, some, type Verdict } from './verdict.ts';

/** Of each of these keys, only the first line that matches gives anything. */
const FIRST_ONLY = ['Outfit', 'SleepOutfit', 'Skin'];

/** SPID's linked lines, which follow a form that another line has given. They do not follow each other. */
export class Followers {
  readonly #round: Round;
  /** The lines that give keywords, by each parent. */
  readonly #byParent = new Map<FormKey, Line[]>();
  /** The lines that give anything else, by what they give. */
  readonly #givers = new Map<FormKey, Line[]>();
  readonly #ofOtherForms = new Set<Line>();

  /** @param lines SPID's, without those that act at death. */
  constructor(lines: readonly Line[], round: Round) {
    this.#round = round;
    const add = (map: Map<FormKey, Line[]>, key: FormKey, line: Line): void =>
      void (map.get(key)?.push(line) ?? map.set(key, [line]));
    for (const line of lines) if (!line.written.parents && !line.givesKeyword) add(this.#givers, line.gives.key, line);
    for (const line of lines.filter(({ givesKeyword }) => givesKeyword)) {
      for (const { key } of line.parents) {
        if (this.#givers.has(key)) this.#ofOtherForms.add(line);
        else add(this.#byParent, key, line);
      }
    }
  }

  /** The linked lines that may give a keyword, in order. */
  run(subject: Subject, grants: Grants): (readonly [Line, Verdict])[] {
    if (this.#byParent.size + this.#ofOtherForms.size === 0) return [];
    const lines = new Set([
      ...this.#ofOtherForms,
      ...[...grants.keys()].flatMap((key) => this.#byParent.get(key) ?? []),
    ]);
    const after = this.#round.givenBefore(undefined, grants);
    const passing = [...lines]
      .sort((a, b) => a.position - b.position)
      .filter(({ gives }) => !subject.own.has(gives.key))
      .map((line) => [line, both(this.hasParent(line, subject, grants), judgeLine(line, subject, after))] as const)
      .filter(([, verdict]) => verdict !== false);
    const others = new Set(passing.map(([{ gives }]) => gives.key));
    const given = { ...after, has: (key: FormKey): Verdict => either(after.has(key), others.has(key) && 'order') };
    return passing
      .map(
        ([line, verdict]) =>
          [
            line,
            both(verdict, not(this.#round.groups.rivalOf(line.gives.key, subject, given)?.verdict ?? false)),
          ] as const,
      )
      .filter(([, verdict]) => verdict !== false);
  }

  hasParent({ parents, written, place }: Line, subject: Subject, grants: Grants): Verdict {
    const counts = (line: Line): boolean => written.parents!.global || line.place.path === place.path;
    return some(parents, ({ key }) => {
      // Only the first line that matches gives the form, so only that line's file counts.
      const result = grants.get(key);
      const [lines, verdict] = result ? [result.lines, result.verdict] : this.#otherFormGiven(key, subject, grants);
      return lines.some(counts) && ((verdict === true && lines.every(counts)) || 'parent');
    });
  }

  #otherFormGiven(key: FormKey, subject: Subject, grants: Grants): [Line[], Verdict] {
    const givers = this.#givers.get(key) ?? [];
    const after = this.#round.givenBefore(undefined, grants);
    const lines: Line[] = [];
    const verdict = some(givers, (line) => {
      const { gives, written } = line;
      const isItem = written.category === 'Item';
      // An NPC is not given what it has, and these lines also see the factions, perks and spells of those before them.
      if (!isItem && gives.type !== 'OTFT' && subject.forms.has(key)) return false;
      const seesOthers = termsOfLine(line).some(({ forms }) =>
        [...(forms ?? [])].some((form) => this.#givers.has(form)),
      );
      const conditions = line.conditions.filter(
        (condition) => !seesOthers || !('field' in condition) || condition.field !== 'forms',
      );
      const isOpen =
        seesOthers ||
        FIRST_ONLY.includes(written.category) ||
        gives.type === 'OTFT' ||
        this.#round.groups.has(key) ||
        subject.gaps.has(`links to ${gives.type}`);
      const matches = both(judgeLine({ ...line, conditions }, subject, after), !isOpen || 'parent');
      if (matches !== false) lines.push(line);
      return matches;
    });
    return [lines, verdict];
  }
}
