// Which facts about one item, person or place are known to go together.
import type { Assignment } from '../../../analysis/solver/assignment.ts';
import { all, any, holding, not, testsIn, type Atom } from '../../../analysis/solver/formula.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { parseIdentifier, PLAYER, type FormIdentifier, type FormKey } from '../../../core/forms/identifier.ts';
import { nameOfSubject } from '../conditions/facts.ts';
import { PLAYER_BASE } from '../conditions/shapes.ts';
import { HANDS, TWO_HANDED, TYPE_KEYWORDS, type Expectation } from './habits.ts';
import type { Knowledge, KnownRecord } from './knowledge.ts';
import type { SubmodEntrant } from './model.ts';
import { phraseOf } from './phrases.ts';
import type { FactAtom, Unknowns } from './unknowns.ts';

/** Facts that name something, and the facts that it then fixes. */
const FIXED_BY: readonly (readonly [names: readonly string[], fixed: readonly string[]])[] = [
  [['id', 'base'], 'id base race class combatStyle voiceType female child unique keywords factions.rank'.split(' ')],
  [['cell', 'worldspace'], 'cell worldspace interior locations locationKeywords'.split(' ')],
  [['locations'], ['locations', 'locationKeywords']],
  [['world.weather'], ['world.weatherFlags']],
  ...HANDS.map((hand): [string[], string[]] => [
    [`${hand}.form`, `${hand}.keywords`],
    [`${hand}.form`, `${hand}.keywords`, `${hand}.type`],
  ]),
];

/** The type that a hand has when it holds a record other than a weapon. */
const RECORD_TYPES: Readonly<Record<string, number>> = { ARMO: 11, SCRL: 17, LIGH: 18 };

const ONE_HANDED = TYPE_KEYWORDS.filter(({ types }) => !TWO_HANDED.flat().includes(types[0]!)).map(
  ({ keys }) => keys[0],
);

/** Two facts go together if one party asks for both, or if a plugin has a record with both. */
export class Company {
  readonly #knowledge: Knowledge;
  /** Only for the names of forms. */
  readonly #catalog: FormCatalog;
  readonly #unknowns: Unknowns;
  readonly #asked = new Map<SubmodEntrant, ReadonlySet<Atom>>();

  constructor(knowledge: Knowledge, catalog: FormCatalog, unknowns: Unknowns) {
    this.#knowledge = knowledge;
    this.#catalog = catalog;
    this.#unknowns = unknowns;
  }

  /** @param spoils Whether the example would fail if this atom held too. */
  *expectationsOf(
    assignment: Assignment,
    parties: readonly SubmodEntrant[],
    spoils: (atom: Atom) => boolean,
  ): Generator<Expectation> {
    const askedTogether = (a: Atom, b: Atom): boolean =>
      parties.some((party) => this.#askedBy(party).has(a) && this.#askedBy(party).has(b));
    const held = [...assignment.atoms] as FactAtom[];
    for (const atom of held) {
      const { fact } = this.#unknowns.ownerOf(atom);
      const assuming = (what: string, ...atoms: Atom[]): string =>
        `For ${fact.subject ? nameOfSubject(fact.subject) : 'the world'}, ${what}: ${atoms.map((one) => this.#phraseOf(one, assignment)).join(', and ')}.`;
      if (fact.field.doubt)
        yield { formula: not(holding(atom)), assumption: `${assuming('this can hold', atom)} ${fact.field.doubt}` };
      if (!formOf(atom) || namesPlayer(atom)) continue;
      const fixed = FIXED_BY.flatMap(([names, others]) => (names.includes(fact.name) ? others : []));
      for (const other of fixed.length > 0 ? held : []) {
        const { subject, name } = this.#unknowns.ownerOf(other).fact;
        if (other === atom || subject !== fact.subject || !fixed.includes(name)) continue;
        if (askedTogether(atom, other) || this.#isOnRecord(atom, other)) continue;
        const both = held.filter((one) => one === atom || one === other);
        yield { formula: not(all(both.map(holding))), assumption: assuming('these go together', ...both) };
      }

      for (const other of this.#inOtherHand(atom, held)) {
        if (askedTogether(atom, other)) continue;
        yield {
          formula: not(all([holding(atom), holding(other)])),
          assumption: assuming('the first takes only one hand', atom, other),
        };
      }

      // What a named thing lacks is as much a guess as what it has, and so is the type of what has a mod's keyword.
      const isKeyword = fact.name.endsWith('Hand.keywords') && !typeKeywordOf(atom);
      const open = fact.field.kind === 'form' ? fixed : isKeyword ? fixed.filter((name) => name.endsWith('.type')) : [];
      for (const unknown of open.flatMap((name) => this.#unknowns.find(fact.subject, name) ?? [])) {
        const isSingle = unknown.fact.field.kind !== 'forms';
        if (isSingle && unknown.heldIn(assignment).length > 0) continue;
        const lacked = unknown.atoms.find(
          (other) =>
            !held.includes(other) &&
            !namesPlayer(other) &&
            !askedTogether(atom, other) &&
            !this.#isRuledOut(atom, other) &&
            spoils(other),
        );
        if (!lacked) continue;
        // A form that only other submods name must not decide this pair's certainty.
        const isChoice = (other: FactAtom): boolean =>
          other === lacked ||
          (isSingle && (!formOf(other) || parties.some((party) => this.#askedBy(party).has(other))));
        const formula = any([not(holding(atom)), ...unknown.atoms.filter(isChoice).map(holding)]);
        yield { formula, assumption: assuming('the first comes without the second', atom, lacked) };
      }
    }
  }

  /** What the other hand holds, where this atom's hand holds something that may be two-handed for all that is known. */
  #inOtherHand(atom: FactAtom, held: readonly FactAtom[]): FactAtom[] {
    const { subject, name, steps } = atom.unknown.fact;
    if (!/Hand\.(?:form|keywords)$/.test(name)) return [];
    const inHands = held.filter(
      (other) =>
        this.#unknowns.ownerOf(other).fact.subject === subject &&
        /Hand\.(?:form|keywords|type)$/.test(this.#unknowns.ownerOf(other).fact.name),
    );
    const isOwn = (other: FactAtom): boolean => other.unknown.fact.steps[0] === steps[0];
    // Once its type is told, the habits of types decide.
    if (inHands.some((other) => isOwn(other) && (typeKeywordOf(other) ?? !formOf(other)))) return [];
    const record = name.endsWith('form') ? this.#recordOf(atom) : undefined;
    const others = inHands.filter((other) => !isOwn(other) && other.text !== atom.text);
    if (others.length === 0) return [];
    const takesOneHand = record
      ? record.type !== 'WEAP' || this.#keywordsOf(atom, true)?.some((key) => ONE_HANDED.includes(key))
      : this.#knowledge.someItemHas('ARMO', [atom.text]) ||
        this.#knowledge.someItemHas('WEAP', [atom.text], ONE_HANDED);
    return takesOneHand ? [] : others;
  }

  #phraseOf(atom: Atom, assignment: Assignment): string {
    const unknown = this.#unknowns.ownerOf(atom);
    return phraseOf(
      unknown.fact,
      unknown.quantity ? unknown.numberIn(assignment) : (atom as FactAtom).member,
      this.#catalog,
    );
  }

  #askedBy(party: SubmodEntrant): ReadonlySet<Atom> {
    let atoms = this.#asked.get(party);
    if (!atoms) this.#asked.set(party, (atoms = new Set(testsIn(party.condition).flatMap((test) => [...test.atoms]))));
    return atoms;
  }

  #isOnRecord(atom: FactAtom, other: FactAtom): boolean {
    const [name, otherName] = [atom, other].map((one) => this.#unknowns.ownerOf(one).fact.name) as [string, string];
    // A type's own keyword stands for it.
    const key = (otherName.includes('Hand.') && typeKeywordOf(other)) || formOf(other)?.key;
    if (name.endsWith('Hand.keywords')) {
      // A form answers for its own keywords, and how types and their keywords go together is a habit.
      if (otherName.endsWith('Hand.form') || (typeKeywordOf(atom) && (typeKeywordOf(other) || !formOf(other))))
        return true;
      const own = typeKeywordOf(atom) ?? atom.text;
      return !!key && (['WEAP', 'ARMO'] as const).some((type) => this.#knowledge.someItemHas(type, [own], [key]));
    }
    const record = this.#recordOf(atom);
    if (!record) return false;
    if (otherName.endsWith('Hand.type') && RECORD_TYPES[record.type] === other.member) return true;
    const isFor = (text: string | undefined, meant: FormKey | undefined): boolean =>
      !!text && parseIdentifier(text).key === meant;
    if (isFor(record.base, key) || isFor(record.race, key) || isFor(this.#recordOf(other)?.base, atom.text))
      return true;
    return this.#keywordsOf(atom, true)?.includes(key!) ?? false;
  }

  /** Its record shows that it lacks this keyword, type, race or base. */
  #isRuledOut(atom: FactAtom, other: FactAtom): boolean {
    const record = atom.unknown.fact.field.kind === 'form' ? this.#recordOf(atom) : undefined;
    const { name } = other.unknown.fact;
    if (!record || this.#isOnRecord(atom, other)) return false;
    if (name === 'race' || name === 'base') return record[name] !== undefined;
    if (name === 'id') return atom.unknown.fact.name === 'base' && this.#recordOf(other)?.base !== undefined;
    const keywords = /(?:keywords|Hand\.type)$/.test(name) ? this.#keywordsOf(atom, false) : undefined;
    // A spell's school is not kept.
    return keywords !== undefined && !keywords.includes(other.text) && !(record.type === 'SPEL' && !formOf(other));
  }

  #recordOf(atom: FactAtom): KnownRecord | undefined {
    const form = formOf(atom);
    return form && this.#knowledge.recordOf(form);
  }

  #keywordsOf(atom: FactAtom, certain: boolean): readonly FormKey[] | undefined {
    return this.#knowledge.keywordsOf(formOf(atom)!, certain);
  }
}

/** Of a type, or of either spelling of its keyword. */
function typeKeywordOf({ text, member }: FactAtom): FormKey | undefined {
  return TYPE_KEYWORDS.find(({ keys, types }) => keys.includes(text) || types.includes(member as number))?.keys[0];
}

/** Who can be of any race, sex or faction. */
function namesPlayer({ text }: Atom): boolean {
  return text === PLAYER.key || text === PLAYER_BASE.key;
}

function formOf({ member }: FactAtom): FormIdentifier | undefined {
  return typeof member === 'object' && member !== null ? member : undefined;
}
