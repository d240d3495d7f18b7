// Which facts about one item, person or place are known to go together.
import type { Assignment } from '../../../analysis/solver/assignment.ts';
import { all, holding, not, testsIn, type Atom } from '../../../analysis/solver/formula.ts';
import { catalogOf, distributionOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { parseIdentifier, PLAYER, type FormIdentifier, type FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { nameOfSubject } from '../conditions/facts.ts';
import { PLAYER_BASE } from '../conditions/shapes.ts';
import { HANDS, TYPE_KEYWORDS, type Expectation } from './habits.ts';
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

/** The types that a hand has when it holds a record other than a weapon. */
const RECORD_TYPES: Readonly<Record<string, readonly number[]>> = { ARMO: [11], SCRL: [17], LIGH: [18] };

/** Two facts go together if one party asks for both, or if a plugin has a record with both. */
export class Company {
  readonly #set: ConfigSet;
  readonly #catalog: FormCatalog;
  readonly #unknowns: Unknowns;
  readonly #asked = new Map<SubmodEntrant, ReadonlySet<Atom>>();
  #items: ReadonlyMap<FormKey, ReadonlySet<FormRecord>> | undefined;

  constructor(set: ConfigSet, unknowns: Unknowns) {
    this.#set = set;
    this.#catalog = catalogOf(set);
    this.#unknowns = unknowns;
  }

  /** @param spoils Whether the example would fail if this atom held too. */
  *expectationsOf(assignment: Assignment, parties: readonly SubmodEntrant[], spoils: (atom: Atom) => boolean): Generator<Expectation> {
    const askedTogether = (a: Atom, b: Atom): boolean => parties.some((party) => this.#askedBy(party).has(a) && this.#askedBy(party).has(b));
    const held = [...assignment.atoms];
    for (const [position, atom] of (held as FactAtom[]).entries()) {
      const { fact } = this.#unknowns.ownerOf(atom);
      const who = fact.subject ? nameOfSubject(fact.subject) : 'the world';
      if (fact.field.doubt) yield { formula: not(holding(atom)), assumption: `For ${who}: ${this.#phraseOf(atom, assignment)}. ${fact.field.doubt}` };
      const form = formOf(atom);
      if (!form || form.key === PLAYER.key || form.key === PLAYER_BASE.key) continue;
      const fixed = FIXED_BY.flatMap(([names, others]) => (names.includes(fact.name) ? others : []));
      for (const [at, other] of held.entries()) {
        const { subject, name } = this.#unknowns.ownerOf(other).fact;
        if (at === position || subject !== fact.subject || !fixed.includes(name)) continue;
        if (askedTogether(atom, other) || this.#isOnRecord(atom, other as FactAtom)) continue;
        const [first, second] = (at < position ? [other, atom] : [atom, other]).map((one) => this.#phraseOf(one, assignment));
        yield { formula: not(all([holding(atom), holding(other)])), assumption: `For ${who}, these go together: ${first}, and ${second}.` };
      }
      if (fact.field.kind !== 'form') continue;
      // What it lacks is as much a guess as what it has.
      for (const unknown of fixed.flatMap((name) => this.#unknowns.find(fact.subject, name) ?? [])) {
        const isList = unknown.fact.field.kind === 'forms';
        if (!isList && unknown.heldIn(assignment).length > 0) continue;
        for (const other of unknown.atoms) {
          if (assignment.atoms.has(other) || askedTogether(atom, other) || other.unknown === atom.unknown) continue;
          if (formOf(other)?.key === PLAYER.key || formOf(other)?.key === PLAYER_BASE.key) continue;
          if (this.#isRuledOut(atom, other) || !spoils(other)) continue;
          const [name, lacked] = [atom, other].map((one) => this.#phraseOf(one, assignment));
          yield { formula: not(holding(atom)), assumption: `For ${who}, ${name} does not come with: ${lacked}.` };
          break;
        }
      }
    }
  }

  #phraseOf(atom: Atom, assignment: Assignment): string {
    const unknown = this.#unknowns.ownerOf(atom);
    return phraseOf(unknown.fact, unknown.quantity ? unknown.numberIn(assignment) : (atom as FactAtom).member, this.#catalog);
  }

  #askedBy(party: SubmodEntrant): ReadonlySet<Atom> {
    let atoms = this.#asked.get(party);
    if (!atoms) this.#asked.set(party, (atoms = new Set(testsIn(party.condition).flatMap((test) => [...test.atoms]))));
    return atoms;
  }

  #isOnRecord(atom: FactAtom, other: FactAtom): boolean {
    const [name, otherName] = [atom, other].map((one) => this.#unknowns.ownerOf(one).fact.name) as [string, string];
    // A type's own keyword stands for it, and which of those go together is a habit.
    const keyOf = (one: FactAtom): FormKey | undefined =>
      TYPE_KEYWORDS.find(({ keys, types }) => keys.includes(one.text) || types.includes(one.member as number))?.keys[0];
    const key = (name.includes('Hand.') && keyOf(other)) || formOf(other)?.key;
    if (name.endsWith('Hand.keywords')) {
      if (otherName.endsWith('Hand.form') || (keyOf(atom) && (keyOf(other) || otherName.endsWith('Hand.type')))) return true;
      const others = key === undefined ? undefined : this.#itemsWith(key);
      return [...this.#itemsWith(keyOf(atom) ?? atom.text)].some((record) => others?.has(record));
    }
    const record = this.#recordOf(atom);
    if (!record) return false;
    if (otherName.endsWith('Hand.type') && RECORD_TYPES[record.type]?.includes(other.member as number)) return true;
    const linked = [record.base, record.race].flatMap((text) => (text ? parseIdentifier(text).key : []));
    const found = otherName === 'id' ? this.#recordOf(other)?.base : undefined;
    if (found && parseIdentifier(found).key === atom.text) return true;
    return key !== undefined && (linked.includes(key) || (this.#keywordsOf(record, true)?.includes(key) ?? false));
  }

  /** Its record shows that it lacks this keyword or race. */
  #isRuledOut(atom: FactAtom, other: FactAtom): boolean {
    const record = this.#recordOf(atom);
    const { name } = other.unknown.fact;
    if (!record || !/(?:keywords|race|Hand\.type)$/.test(name)) return false;
    if (name === 'race') return record.race !== undefined && !this.#isOnRecord(atom, other);
    const keywords = this.#keywordsOf(record, false);
    return keywords !== undefined && !keywords.includes(other.text) && !this.#isOnRecord(atom, other);
  }

  #recordOf(atom: FactAtom): FormRecord | undefined {
    const form = formOf(atom);
    const found = form && this.#catalog.lookup(form);
    return found?.status === 'found' ? found.record : undefined;
  }

  /** @param certain Leaves out those that a distributor only may give. */
  #keywordsOf(record: FormRecord, certain: boolean): FormKey[] | undefined {
    const given = distributionOf(this.#set).keywordsOf(record).filter((keyword) => keyword.certain || !certain);
    return this.#catalog.keywordsOf(record)?.map((text) => parseIdentifier(text).key).concat(given.map(({ key }) => key));
  }

  #itemsWith(keyword: FormKey): ReadonlySet<FormRecord> {
    if (!this.#items) {
      const items = new Map<FormKey, Set<FormRecord>>();
      for (const record of this.#catalog.records(['WEAP', 'ARMO'])) {
        for (const key of this.#keywordsOf(record, true) ?? []) items.set(key, (items.get(key) ?? new Set()).add(record));
      }
      this.#items = items;
    }
    return this.#items.get(keyword) ?? new Set();
  }
}

function formOf({ member }: FactAtom): FormIdentifier | undefined {
  return typeof member === 'object' && member !== null ? member : undefined;
}
