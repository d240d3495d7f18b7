import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import type { Distribution } from '../distribution.ts';
import { judgeCondition, judgeLine, judgeMember, type Condition, type Line } from '../matching/conditions.ts';
import type { Rival } from '../matching/exclusive-groups.ts';
import type { Subject } from '../matching/subject.ts';
import { judgeTerm, type Given, type Term } from '../matching/terms.ts';
import { both, DOUBTS, every, not, type Verdict } from '../matching/verdict.ts';
import type { LineExplanation, LineInfo, LineTest, VerdictWord } from '../schemas.ts';
import { ANIMATION_TYPES, ARMOR_TYPES } from '../syntax/kid-traits.ts';
import type { Trait } from '../syntax/lines.ts';

interface Test {
  readonly field: string;
  readonly verdict: Verdict;
  readonly reason: string;
}

/** What a line meets on one record, beside its own conditions. */
interface Setting {
  readonly given: Given;
  readonly parent: Verdict;
  readonly rival: Rival | undefined;
}

function settingOf(distribution: Distribution, line: Line, subject: Subject): Setting {
  const round = distribution.roundOf(subject.record.type);
  const outcome = round.run(subject);
  const { parents, atDeath } = line.written;
  const given = round.givenBefore(line.givesKeyword && !parents && !atDeath ? line.gives.key : undefined, outcome);
  return {
    given,
    parent: !parents || distribution.followers.hasParent(line, subject, outcome),
    rival: round.groups.rivalOf(line.gives.key, subject, given),
  };
}

/** Whether a line gives its form to a record of its type. The other lines are tried only if they could matter. */
export function verdictOn(distribution: Distribution, line: Line, record: FormRecord): Verdict {
  const subject = distribution.subjectOf(record);
  const round = distribution.roundOf(record.type);
  const atMost = judgeLine(line, subject, round.givenAtMost);
  if (atMost === false || (atMost === true && !line.written.parents && !round.groups.has(line.gives.key)))
    return atMost;
  const { given, parent, rival } = settingOf(distribution, line, subject);
  return both(both(judgeLine(line, subject, given), parent), not(rival?.verdict ?? false));
}

export function wordOf(verdict: Verdict): VerdictWord {
  return verdict === true ? 'yes' : verdict === false ? 'no' : 'undecided';
}

export function explainLine(
  distribution: Distribution,
  line: Line,
  info: LineInfo,
  record: FormRecord,
): LineExplanation {
  return explanationOf(info, testsOf(distribution, line, record));
}

export function explainDropped(info: LineInfo, reason: string): LineExplanation {
  return explanationOf(info, [{ field: 'line', verdict: false, reason }]);
}

function explanationOf(info: LineInfo, all: readonly Test[]): LineExplanation {
  const verdict = every(all, (test) => test.verdict);
  const tests = all.map(({ field, verdict, reason }): LineTest => ({
    field,
    verdict: wordOf(verdict),
    reason: typeof verdict === 'string' ? `${reason} ${DOUBTS[verdict]}` : reason,
  }));
  const reason =
    verdict === true ? 'Every test passes.' : tests.find((test) => test.verdict === wordOf(verdict))!.reason;
  return { ...info, verdict: wordOf(verdict), reason, tests };
}

function testsOf(distribution: Distribution, line: Line, record: FormRecord): Test[] {
  const { type } = line.written;
  if (record.type !== type) {
    return [
      {
        field: 'type',
        verdict: false,
        reason: `The line is for records of type ${type}, and this is of type ${record.type}.`,
      },
    ];
  }
  if (!distribution.receiverOf(record))
    return [{ field: 'type', verdict: false, reason: 'SPID gives the player nothing.' }];
  const subject = distribution.subjectOf(record);
  const { given, parent, rival } = settingOf(distribution, line, subject);
  const tests: Test[] = [
    { field: 'type', verdict: true, reason: `It is of type ${type}.` },
    ...line.conditions.map((condition) => testOf(condition, subject, given)),
  ];
  if (line.written.parents) {
    const parents = listOf(
      line.parents.map(({ text }) => quote(text)),
      'or',
    );
    const by = line.written.parents.global ? '' : ' by this file';
    tests.push({
      field: 'parents',
      verdict: parent,
      reason: `It ${byVerdict(parent, 'is', 'is not', 'may be')} given ${parents}${by}.`,
    });
  }
  if (rival) {
    const reason = `It ${rival.verdict === true ? 'has' : 'may have'} ${quote(rival.member.text)} already, which is also in the group ${quote(rival.group)}.`;
    tests.push({ field: 'exclusive group', verdict: not(rival.verdict), reason });
  }
  return tests;
}

function byVerdict(verdict: Verdict, yes: string, no: string, undecided: string): string {
  return verdict === true ? yes : verdict === false ? no : undecided;
}

function testOf(condition: Condition, subject: Subject, given: Given): Test {
  const verdict = judgeCondition(condition, subject, given);
  const spell = (terms: readonly Term[], conjunction: 'and' | 'or'): string =>
    listOf(
      terms.map(({ spelling }) => quote(spelling)),
      conjunction,
      5,
    );
  switch (condition.kind) {
    case 'trait':
      return {
        field: ['level', 'skill'].includes(condition.trait.fact) ? 'levels' : 'traits',
        verdict,
        reason: traitReason(condition.trait, subject, verdict),
      };
    case 'fixed': {
      const reason = condition.field === 'chance' ? `The chance is ${condition.text}%.` : 'The game may drop the line.';
      return { field: condition.field, verdict, reason };
    }
    case 'group': {
      const [group] = condition.groups.filter(
        (members) => wordOf(every(members, (term) => judgeMember(term, subject, given))) === wordOf(verdict),
      );
      const name = quote(group!.map(({ spelling }) => spelling).join('+'));
      const lacking = spell(
        group!.filter((term) => judgeMember(term, subject, given) !== true),
        'and',
      );
      const others = condition.groups.length > 1 ? ' No other group holds either.' : '';
      const reason = byVerdict(
        verdict,
        `It matches all of ${name}.`,
        `Of ${name}, it does not meet ${lacking}.${others}`,
        `Of ${name}, it may meet ${lacking}.`,
      );
      return { field: condition.field, verdict, reason };
    }
    default: {
      const { kind, field, list } = condition;
      const matches = kind === 'one-of' ? verdict : not(verdict);
      const named = list.terms.filter((term) => wordOf(judgeTerm(term, subject, given)) === wordOf(matches));
      const reason =
        kind === 'one-of'
          ? byVerdict(
              matches,
              `It matches ${spell(named, 'and')}.`,
              `It does not match ${spell(named, 'or')}.`,
              `It may match ${spell(named, 'or')}.`,
            )
          : byVerdict(
              matches,
              `It is excluded by ${spell(named, 'and')}.`,
              `It is not excluded by ${spell(named, 'or')}.`,
              `It may be excluded by ${spell(named, 'or')}.`,
            );
      return { field, verdict, reason };
    }
  }
}

/** The numbers worth showing, by their names for people. */
const MEASURES: Readonly<Record<string, string>> = {
  weight: 'weight',
  damage: 'damage',
  armorRating: 'armour rating',
  level: 'level',
  animationType: 'animation type',
  armorType: 'armour type',
};

function traitReason({ fact, text }: Trait, subject: Subject, verdict: Verdict): string {
  const sentence = `It ${byVerdict(verdict, 'meets', 'does not meet', 'may meet')} ${quote(text)}`;
  if (fact === 'taughtSkill' && verdict === true)
    return `${sentence}, as KID lets every book pass that teaches no spell.`;
  const value = subject.numberOf(fact);
  if (typeof value === 'string' || !(fact in MEASURES)) return `${sentence}.`;
  const names = fact === 'animationType' ? ANIMATION_TYPES : fact === 'armorType' ? ARMOR_TYPES : [];
  return `${sentence}: its ${MEASURES[fact]} is ${names[value] ?? Number(value.toPrecision(7))}.`;
}
