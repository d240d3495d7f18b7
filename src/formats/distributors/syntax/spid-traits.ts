import { quote } from '../../../core/diagnostics/wording.ts';
import type { LineReader } from './line-reader.ts';
import type { Trait } from './lines.ts';
import { rewritten, splitTrimmed } from './spid-rewriting.ts';
import { isSet, leadingInteger, split, type Token } from './tokens.ts';

const FLAGS = new Map(
  Object.entries({
    F: 'female',
    M: 'female',
    U: 'unique',
    S: 'summonable',
    C: 'child',
    L: 'levelled',
    T: 'teammate',
    D: 'dead',
  }),
);
const SPELLINGS = [...FLAGS.keys()].flatMap((flag) => [flag, `-${flag}`]);
const SKILL_COUNT = 18;

export function readSpidTraits(field: Token | undefined, reader: LineReader): Trait[] {
  const read = (token: Token): { kind: string; trait: Trait } | undefined => {
    const flag = token.text.replace(/^-/, '');
    const fact = FLAGS.get(flag);
    const value = Number((flag === token.text) !== (flag === 'M'));
    return fact === undefined ? undefined : { kind: fact, trait: { ...token, fact, min: value, max: value } };
  };
  return reader.traits(isSet(field) ? split(field, '/').map(rewritten) : [], read, SPELLINGS);
}

export function readLevels(field: Token | undefined, reader: LineReader): Trait[] {
  const skills: Trait[] = [];
  let level: Trait | undefined;
  for (const token of isSet(field) ? splitTrimmed(field, ',').map(rewritten) : []) {
    const isSkill = token.text.includes('(');
    const parts = isSkill
      ? token.text
          .replace(/^w/, '')
          .replace(/(?<!\W)\W+$/, '')
          .split(/[^a-z\d]/i)
      : token.text.split('/');
    const numbers = parts.slice(0, isSkill ? 3 : 2).map(leadingInteger);
    const skill = isSkill ? numbers.shift() : 0;
    const [min, max = Infinity] = numbers;
    if (skill !== undefined && skill >= SKILL_COUNT) {
      const message = `Skills are numbered from 0 to ${SKILL_COUNT - 1}. SPID ignores ${quote(token.text)}, so the line matches more.`;
      reader.report(reader.rules['no-effect'], token, message);
    } else if (skill === undefined || min === undefined || numbers.includes(undefined)) {
      const hint = 'Write a level as 5 or 5/10, and a skill as 14(50/100).';
      reader.drop(reader.rules['not-a-number'], token, `The level ${quote(token.text)} lacks a number`, hint);
    } else if (isSkill) {
      skills.push({ ...token, fact: 'skill', min, max });
    } else {
      if (level)
        reader.report(
          reader.rules['no-effect'],
          level,
          `SPID keeps only the last range of levels, ${quote(token.text)}.`,
          'Write a line for each range.',
        );
      level = { ...token, fact: 'level', min, max };
    }
  }
  return level ? [level, ...skills] : skills;
}
