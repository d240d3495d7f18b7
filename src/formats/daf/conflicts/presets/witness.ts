import { World, type Fact } from '../../../../analysis/solver/rule.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import type { Description } from '../../../../core/conflicts/finding.ts';
import { listOf } from '../../../../core/diagnostics/wording.ts';
import { parseIdentifier, spellForm } from '../../../../core/forms/identifier.ts';
import type { FormFacts, Snapshot } from '../../../../core/snapshot/schemas.ts';
import { typeMatters } from './assumptions.ts';
import type { Cast } from './certainty.ts';
import { withChainFacts } from './chain-facts.ts';
import { formOf, isPlayer } from './facts.ts';
import type { PresetModel } from './model.ts';
import type { Portrait } from './portrait.ts';
import type { Meeting } from './safe-portraits.ts';
import { ACTOR, FORM, PERKS, PLACE, THINGS, type Thing } from './things.ts';
import { nameOfEvent, nameOfFact, nameOfRecord } from './wording.ts';

/** A /simulate body that states every fact that a filter can ask for, so that no plugin fills one in. */
export function witnessOf(set: ConfigSet, meeting: Meeting, cast: Cast): Pick<Description, 'witness' | 'example'> {
  const { model, scene, parties } = meeting;
  const { event, setting } = scene;
  const portraitOf = (thing: Thing): Portrait => cast[THINGS.indexOf(thing)]!;
  const [form, actor] = [portraitOf(FORM), portraitOf(ACTOR)];
  const [knownType] = form.known.of(FORM.type!);
  const type = (knownType ?? form.anyType)?.text;
  const typeIsTold = knownType && (form.record !== undefined || typeMatters(knownType, meeting));
  const [place] = portraitOf(PLACE).known.facts;
  const perks = [...portraitOf(PERKS).known.facts];

  const hasForm = setting.usualTypes.size > 0;
  const snapshot: Snapshot = {
    form: hasForm ? { ...identityOf(model, FORM, form), type, keywords: keywordsOf(FORM, form) } : null,
    actor: {
      ...identityOf(model, ACTOR, actor),
      keywords: keywordsOf(ACTOR, actor),
      location: place?.text ?? null,
      perks: perks.map(({ text }) => ({ form: text, passes: true })),
      perksComplete: true,
    },
  };
  const fired = event.id === null ? { customEvent: event.name } : { event: event.id };
  const world = new World(cast.flatMap(({ known, anyType }) => [...known.facts, ...(anyType ? [anyType] : [])]));
  const [winner] = scene.contest.matching(world, parties[0]!.priority + 1);

  const clauses = [
    hasForm ? ` with ${wordsFor(FORM, form, typeIsTold ? type : undefined)}` : '',
    `, by ${wordsFor(ACTOR, actor)}`,
    place ? `, in ${nameOfFact(place)}` : '',
    perks.length > 0 ? `, while the conditions of ${listOf(perks.map(nameOfFact))} pass` : '',
  ];
  return {
    witness: { ...fired, snapshot: withChainFacts(set, event, winner!.preset, snapshot) },
    example: `On ${nameOfEvent(event)}${clauses.join('')}.`,
  };
}

function keywordsOf({ tags }: Thing, { known, otherKeywords = [] }: Portrait): string[] {
  return [...known.of(tags!).map(({ text }) => text), ...otherKeywords];
}

/** Where filters are written in a kind of name that the thing lacks, it gets one that none of them has. */
function identityOf(model: PresetModel, thing: Thing, { known, record }: Portrait): Pick<FormFacts, 'id' | 'editorId'> {
  if (record) return { id: record.id, ...(record.editorId && { editorId: record.editorId }) };
  const family = thing.identity!;
  const unused = (spell: (attempt: number) => string): string => {
    for (let attempt = 0; ; attempt++) {
      const form = parseIdentifier(spell(attempt));
      if (!model.facts.of(family).has(form.key) && model.catalog.lookup(form).status !== 'found') return form.text;
    }
  };
  const [name] = known.of(family);
  const naming = name && formOf(name).naming;
  const standIn = name && isPlayer(name) ? 'PlayerRef' : thing === FORM ? 'ExampleForm' : 'ExampleActor';
  const identity: Pick<FormFacts, 'id' | 'editorId'> = {};
  if (naming === 'form-id') identity.id = name!.text;
  else if (model.facts.uses(family, 'form-id')) {
    identity.id = unused((attempt) => spellForm('Example.esp', (thing === FORM ? 0x800 : 0x100800) + attempt));
  }
  if (naming === 'editor-id') identity.editorId = name!.text;
  else if (!name || model.facts.uses(family, 'editor-id')) {
    identity.editorId = unused((attempt) => standIn + (attempt || ''));
  }
  return identity;
}

function wordsFor(thing: Thing, { known, record }: Portrait, type?: string): string {
  const [name] = known.of(thing.identity!);
  const noun = thing === FORM ? 'a form' : 'an actor';
  const subject = name ? nameOfFact(name) : record ? nameOfRecord(record) : noun;
  const tags: readonly Fact[] = known.of(thing.tags!);
  const traits = [
    ...(type ? [`type ${type}`] : []),
    ...(tags.length > 0 ? [`keyword${tags.length > 1 ? 's' : ''} ${listOf(tags.map(nameOfFact))}`] : []),
  ];
  return traits.length > 0 ? `${subject} (${traits.join('; ')})` : subject;
}
