import { nameableAmong, spellLine, type DistributedKeyword } from '../../../core/forms/distribution.ts';
import { parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import type { FormFacts, Side } from '../../../core/snapshot/schemas.ts';
import type { Layout } from './layouts.ts';
import type { Truth, World } from './world.ts';

/** Who a question is about. Where the snapshot says that there is no such thing, every answer is no. */
export type Holder = Side | 'form';

const HOLDER_NAMES = { actor: 'the actor', target: 'the Target', form: "the event's form" };

/** What the snapshot and the plugins say of a holder, worked out once for each world. */
interface Identity {
  readonly facts: FormFacts;
  readonly id: FormIdentifier | undefined;
  readonly editorId: FormIdentifier | undefined;
  readonly record: FormRecord | undefined;
  keywords?: Layout<string> | null;
  /** Those that distributors give its record, or may. */
  gained?: { readonly all: readonly DistributedKeyword[]; readonly layout: Layout<string> };
}

const identities = new WeakMap<World, Partial<Record<Holder, Identity>>>();

/** Whether the actor, the Target or the event's form is this form. */
export function isForm(world: World, holder: Holder, form: FormIdentifier): Truth {
  const identity = identityOf(world, holder);
  if (!identity) return false;
  const { id, editorId, record } = identity;
  const key = world.catalog.keyOf(form);
  if (form.key === id?.key || (form.key === editorId?.key && (!record || key === form.key))) return true;
  if (record) {
    if (record.key === key) world.creditLink(form);
    return record.key === key;
  }
  const linked = world.recordOf(form) !== undefined;
  if (linked && id && world.catalog.keyOf(id) === key) return true;
  const written = form.kind === 'editor' ? editorId : id;
  if (written) world.assumeUnlisted(form, { unlinked: new Set([written.kind]) });
  if (written ?? (linked && (id ?? editorId))) return false;
  return form.kind === 'editor'
    ? lacks(world, holder, 'editorId', form.text, 'EditorID')
    : lacks(world, holder, 'id', form.text, 'FormID');
}

/** Whether the event's form has this record signature. For a reference, that of its base record counts. */
export function hasType(world: World, signature: string): Truth {
  const identity = identityOf(world, 'form');
  if (!identity) return false;
  const { facts, record } = identity;
  if (facts.type !== undefined) return facts.type.toUpperCase() === signature.toUpperCase();
  if (!record) return lacks(world, 'form', 'type', signature, 'record type');
  world.credit('type', record, `is a record of type ${record.type}`);
  return record.type === signature.toUpperCase();
}

export function hasKeyword(world: World, holder: Holder, keyword: FormIdentifier): Truth {
  const identity = identityOf(world, holder);
  if (!identity) return false;
  const { facts, record } = identity;
  if (identity.keywords === undefined) {
    const keywords = facts.keywords ?? (record && world.catalog.keywordsOf(record));
    identity.keywords = keywords ? world.layouts.ofIdentifiers(keywords) : null;
  }
  const layout = identity.keywords;
  if (!layout) return lacks(world, holder, 'keywords', [keyword.text], 'keywords (all of them)');
  const source = facts.keywords ? undefined : record;
  if (source) world.credit('keywords', source, 'has the keywords of its record');
  const position = layout.positions.get(world.catalog.keyOf(keyword));
  if (position !== undefined) {
    if (parseIdentifier(layout.spellings[position]!).key !== keyword.key) world.creditLink(keyword);
    return true;
  }
  if (source && gainsKeyword(world, identity, source, keyword)) return true;
  world.assumeUnlisted(keyword, layout);
  return false;
}

/** Whether KID or SPID gives it for certain. If it only may, it is taken as absent. */
function gainsKeyword(world: World, identity: Identity, record: FormRecord, keyword: FormIdentifier): boolean {
  const { catalog, distribution } = world;
  if (!identity.gained) {
    const all = nameableAmong(distribution.keywordsOf(record));
    identity.gained = { all, layout: world.layouts.ofIdentifiers(all.map((other) => other.keyword)) };
  }
  const { all, layout } = identity.gained;
  const gained = all[layout.positions.get(catalog.keyOf(keyword)) ?? all.length];
  if (gained?.certain) {
    world.creditLine(record, gained);
    return true;
  }
  const name = record.editorId ?? record.id;
  if (gained)
    world.assume(`${name} does not get the keyword ${gained.keyword}, though ${spellLine(gained)} may give it.`);
  else world.assumeUnlisted(keyword, layout);
  for (const path of distribution.unreadFiles) {
    world.assume(`${path}, which was not read, does not add the keyword ${keyword.text} to ${name}.`);
  }
  return false;
}

/** Whether the actor's current location is this one. Its parents do not count. */
export function isInLocation(world: World, location: FormIdentifier): Truth {
  const given = world.actor.facts.location;
  if (given === undefined) return lacks(world, 'actor', 'location', location.text, 'location (null for none)');
  if (given === null) return false;
  const layout = world.layouts.ofIdentifiers([given]);
  const matches = layout.positions.has(world.catalog.keyOf(location));
  if (!matches) world.assumeUnlisted(location, layout);
  else if (parseIdentifier(given).key !== location.key) world.creditLink(location);
  return matches;
}

function identityOf(world: World, holder: Holder): Identity | undefined {
  const facts = world.snapshot[holder];
  if (facts === null) return undefined;
  let known = identities.get(world);
  if (!known) identities.set(world, (known = {}));
  return (known[holder] ??= identify(world, holder, facts ?? {}));
}

function identify(world: World, holder: Holder, facts: FormFacts): Identity {
  const id = facts.id === undefined ? undefined : parseIdentifier(facts.id);
  const editorId = facts.editorId === undefined ? undefined : parseIdentifier(facts.editorId);
  // A FormID that is given decides, since several records may share an EditorID.
  const named = id?.kind === 'local' ? id : (editorId ?? id);
  const record = named && world.recordOf(named);
  if (holder !== 'form' || record?.base === undefined) return { facts, id, editorId, record };
  // Filters see a reference's base record.
  const base = parseIdentifier(record.base);
  world.credit('identity', record, `is a reference to ${record.base}`);
  return { facts, id: base, editorId: undefined, record: world.recordOf(base) };
}

function lacks(world: World, holder: Holder, field: string, example: unknown, noun: string): Truth {
  const since = world.lacking;
  const pointer = `/${holder}/${field}`;
  world.lack(pointer, () => ({ pointer, example, message: `Give the ${noun} of ${HOLDER_NAMES[holder]}.` }));
  return world.takeMissing(since);
}
