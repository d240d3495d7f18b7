// The facts of a snapshot, with those that follow from them.
import { catalogOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { PLAYER, type FormIdentifier } from '../../../core/forms/identifier.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { GraphFact, Snapshot } from '../../../core/snapshot/schemas.ts';
import { pathOf, type Entry, type Fact, type Step } from '../conditions/facts.ts';
import {
  HAS_WARHAMMER_KEYWORD,
  LAST_TARGET_TYPE,
  ORDER_OF_TARGETS,
  PLAYER_BASE,
  WARHAMMER_KEYWORD,
} from '../conditions/shapes.ts';
import { KnownForms } from './known-forms.ts';
import { SnapshotReader } from './snapshot-reader.ts';

/** Undefined: it depends on a missing fact. */
export type Truth = boolean | undefined;

const EMPTY_HAND: Record<string, unknown> = {
  type: 0,
  keywords: [],
  weight: 0,
  enchantments: [],
  enchantmentKeywords: [],
};
const MISSING = Symbol('missing');
const ANY_TARGET = `/target${LAST_TARGET_TYPE}`;
/** An active effect is also present. */
const EFFECT_LISTS: Partial<Record<string, string>> = {
  effects: 'activeEffects',
  effectKeywords: 'activeEffectKeywords',
  activeEffects: 'effects',
  activeEffectKeywords: 'effectKeywords',
};

export class World {
  readonly reader: SnapshotReader;
  readonly forms: KnownForms;
  readonly #snapshot: Snapshot;
  /** By the fact's id. */
  readonly #values: unknown[];

  constructor(set: ConfigSet, snapshot: Snapshot, factCount: number) {
    this.#values = new Array<unknown>(factCount);
    this.#snapshot = snapshot;
    this.forms = new KnownForms(set);
    this.reader = new SnapshotReader(snapshot, catalogOf(set));
  }

  /** Undefined if it is missing. */
  valueOf(fact: Fact): unknown {
    const known = this.#values[fact.id];
    if (known !== undefined) return known === MISSING ? undefined : known;
    const value = this.#read(fact);
    this.#values[fact.id] = value === undefined ? MISSING : value;
    return value;
  }

  is(fact: Fact, form: FormIdentifier | null): Truth {
    const given = this.valueOf(fact) as string | null | undefined;
    if (given !== undefined) return given === null || form === null ? given === form : this.forms.holds(given, form);
    if (!form || (fact.name !== 'id' && fact.name !== 'base')) return undefined;
    // Whoever has another base is not the player, and the reverse.
    const other = this.#beside(fact, fact.name === 'id' ? 'base' : 'id');
    return (form.key === PLAYER.key || form.key === PLAYER_BASE.key) && other !== undefined ? false : undefined;
  }

  has(fact: Fact, member: FormIdentifier | string | number): Truth {
    const given = this.valueOf(fact) as readonly (string | number)[] | undefined;
    if (typeof member !== 'object') {
      return given?.some((listed) => String(listed).toLowerCase() === String(member).toLowerCase());
    }
    if (given) return this.forms.holds(given, member);
    const related = EFFECT_LISTS[fact.name];
    if (related) {
      const list = this.#beside(fact, related) as string[] | undefined;
      const settles = related.startsWith('active');
      return list && this.forms.holds(list, member) === settles ? settles : undefined;
    }
    if (fact.name === 'locations') {
      const own = this.#beside(fact, 'location') as string | null | undefined;
      return own === null ? false : own !== undefined && this.forms.holds(own, member) ? true : undefined;
    }
    return fact.steps.at(-1) === 'keywords' ? this.#hasUnlistedKeyword(fact, member) : undefined;
  }

  /** Whether a list has the entry, though it may not give the value. */
  isListed(fact: Fact): boolean {
    return this.reader.partsAt(fact.path, fact.path.length - 1).length > 0;
  }

  #read(fact: Fact): unknown {
    if (fact.name === 'graph' || fact.name === 'graph.value') return this.#graph(fact);
    const given = this.#given(fact.path);
    if (given === undefined) return this.#derived(fact);
    return fact.name === 'actorValues.percentage' ? Math.min(Math.max(given as number, 0), 1) : given;
  }

  #given(path: readonly Step[]): unknown {
    const depth = path.length - 1;
    const value = this.reader.valueAt(path, depth, path[depth] as string);
    const entry = path[depth - 1];
    if (value !== undefined || typeof entry !== 'object' || entry.by.form === undefined) return value;
    const list = this.reader.valueAt(path, depth - 1, entry.list) as { form: string }[] | undefined;
    if (!list || this.reader.partsAt(path, depth).length > 0) return undefined;
    // For the assumption that it may make.
    this.forms.holds(list, entry.by.form as FormIdentifier, () => list.map(({ form }) => form));
    return entry.unlisted;
  }

  #beside({ path }: Fact, name: string): unknown {
    return this.reader.valueAt(path, path.length - 1, name);
  }

  #derived(fact: Fact): unknown {
    const [first, name] = fact.steps;
    if (first === 'leftHand' || first === 'rightHand')
      return this.#isEmptyHand(fact) ? EMPTY_HAND[name as string] : undefined;
    switch (fact.name) {
      case 'id':
      case 'base':
        return this.#identity(fact, fact.name);
      case 'globals.value':
        return this.#startingValue((first as Entry).by.form as FormIdentifier);
      case 'mounted':
      case 'ridden':
        return this.#isDescribed(`${fact.subject}/${fact.name === 'mounted' ? 'mount' : 'rider'}`);
      case 'installed.holds':
        return this.#statesResultOf((first as Entry).by.key as string);
    }
    return fact.name.startsWith('targets.') ? this.#ofTarget(fact) : this.#ofAnyTarget(fact);
  }

  #isEmptyHand(fact: Fact): boolean {
    return this.#beside(fact, 'form') === null;
  }

  #identity(fact: Fact, name: 'id' | 'base'): string | undefined {
    const [id, base, named] = ['id', 'base', 'editorId'].map(
      (field) => this.#beside(fact, field) as string | undefined,
    );
    const isPlayer = (text: string | undefined, player: FormIdentifier): boolean =>
      !!text && this.forms.names(text, player);
    if (isPlayer(id ?? named, PLAYER) || isPlayer(base, PLAYER_BASE) || (!id && named?.toLowerCase() === 'playerref')) {
      return (name === 'id' ? PLAYER : PLAYER_BASE).text;
    }
    return name === 'id' ? this.forms.recordOf(named)?.id : undefined;
  }

  #startingValue(form: FormIdentifier): number | undefined {
    const record = this.#snapshot.globalsFromPlugins ? this.forms.recordOf(form.text) : undefined;
    if (!Number.isFinite(record?.globalValue)) return undefined;
    this.forms.credit('global', record!, `has its starting value, ${shortestFloat32(record!.globalValue!)}`);
    return record!.globalValue;
  }

  /** To describe a target or a mount is to say that there is one. */
  #isDescribed(who: string): true | undefined {
    return this.reader.partsAt([{ list: 'others', by: { who } }]).length > 0 || undefined;
  }

  /** To give the result of an add-on's condition is to say that the add-on is installed. */
  #statesResultOf(requirement: string): true | undefined {
    const { actor, player, others = [] } = this.#snapshot;
    const stated = [actor, player, ...others.map(({ facts }) => facts)].flatMap((facts) => facts?.conditions ?? []);
    return stated.some(({ key }) => key.toLowerCase().startsWith(`${requirement.toLowerCase()}: `)) || undefined;
  }

  #ofTarget(fact: Fact): unknown {
    const [entry, name] = fact.steps as [Entry, string];
    const type = entry.by.type as number;
    const given = (target: number, field: string): unknown =>
      this.#given(pathOf({ ...fact, steps: [{ ...entry, by: { type: target } }, field] }));
    const measured = ['distance', 'relationship', 'angle'].some((field) => given(type, field) !== undefined);
    if (name === 'related' && given(type, 'relationship') !== undefined) return true;
    if ((name === 'exists' || name === 'found') && (measured || this.#isDescribed(`${fact.subject}/target${type}`)))
      return true;
    if (type !== LAST_TARGET_TYPE) return undefined;
    const exists = ORDER_OF_TARGETS.map((target) => given(target, 'exists'));
    if (name === 'exists') return exists.includes(true) ? true : exists.includes(undefined) ? undefined : false;
    const first = this.#firstTargetOf(fact.subject!);
    return first === undefined ? undefined : name === 'found' && first !== 0 ? true : given(first, name);
  }

  #firstTargetOf(subject: string): number | undefined {
    for (const type of ORDER_OF_TARGETS) {
      const exists = this.#given(pathOf({ subject, steps: [{ list: 'targets', by: { type } }, 'exists'] }));
      if (exists !== false) return exists ? type : undefined;
    }
    return undefined;
  }

  /** The facts of "any target" are those of the first that exists. */
  #ofAnyTarget(fact: Fact): unknown {
    const at = fact.subject?.indexOf(ANY_TARGET) ?? -1;
    const first = at < 0 ? undefined : this.#firstTargetOf(fact.subject!.slice(0, at));
    if (first === undefined) return undefined;
    const subject = fact.subject!.replace(ANY_TARGET, `/target${first}`);
    return this.#read({ ...fact, subject, path: pathOf({ subject, steps: fact.steps }) });
  }

  #graph(fact: Fact): unknown {
    const entry = fact.steps[0] as Entry;
    const path = pathOf({ subject: fact.subject, steps: [entry] });
    const listed = this.reader.partsAt(path).map(({ holder }) => holder as GraphFact);
    if (listed.length === 0) {
      if (this.reader.valueAt(path, path.length - 1, 'graphComplete') !== true) return this.#ofAnyTarget(fact);
      return fact.name === 'graph' ? false : 0;
    }
    if (fact.name === 'graph') return true;
    const wanted = entry.also!.type;
    const valued = listed.filter(({ value }) => value !== undefined);
    const { type, value, name } = valued.find((variable) => variable.type === wanted) ?? valued[0] ?? listed[0]!;
    if (value === undefined) return undefined;
    if (type !== wanted && (type === 2 || wanted === 2)) {
      if (value !== 0)
        this.forms.assume(
          `The graph variable ${quote(name)} is read as another type than it has, which is taken to give 0.`,
        );
      return 0;
    }
    return type === 0 || wanted === 0
      ? Number((type === 1 ? Math.trunc(value) : value) !== 0)
      : type === 1
        ? Math.trunc(value)
        : value;
  }

  /** From the record of what a hand holds, or of the reference. */
  #hasUnlistedKeyword(fact: Fact, keyword: FormIdentifier): Truth {
    if (fact.name.endsWith('Hand.keywords')) {
      const record = this.forms.recordOf(this.#beside(fact, 'form') as string | undefined);
      const byType =
        keyword.key === WARHAMMER_KEYWORD.key
          ? HAS_WARHAMMER_KEYWORD.get(this.#beside(fact, 'type') as number)
          : undefined;
      return byType ?? (record && this.forms.recordHas(record, keyword));
    }
    if (fact.name !== 'keywords') return undefined;
    const [id, base, named, race] = ['id', 'base', 'editorId', 'race'].map(
      (name) => this.#beside(fact, name) as string | undefined,
    );
    const known = base ?? (fact.subject === 'player' ? PLAYER_BASE.text : this.#identity(fact, 'base'));
    const record = this.forms.recordOf(known) ?? this.forms.recordOf(id ?? named);
    const own = record && this.forms.recordHas(record, keyword);
    if (own !== false) return own;
    // An actor also answers for its race's keywords.
    const raceName = race ?? (this.forms.recordOf(record!.base) ?? record!).race;
    const raceRecord = this.forms.recordOf(raceName);
    if (raceName && !raceRecord)
      this.forms.assume(`The race ${raceName}, whose plugin is not at hand, lacks the keyword ${keyword.text}.`);
    return raceRecord ? this.forms.recordHas(raceRecord, keyword) : false;
  }
}
