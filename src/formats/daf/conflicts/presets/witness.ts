import { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom } from '../../../../analysis/solver/formula.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import type { Description } from '../../../../core/conflicts/finding.ts';
import { listOf } from '../../../../core/diagnostics/wording.ts';
import { spellLine } from '../../../../core/forms/distribution.ts';
import { parseIdentifier, spellForm } from '../../../../core/forms/identifier.ts';
import type { FormFacts, Snapshot } from '../../../../core/snapshot/schemas.ts';
import { typeMatters } from './assumptions.ts';
import { formOf, isPlayer } from './atoms.ts';
import type { ExampleSet } from './certainty.ts';
import { withChainFacts } from './chain-facts.ts';
import { ACTOR, EVENT_PARTS, FORM, PERKS, PLACE, type EventPart } from './event-parts.ts';
import type { Example } from './example.ts';
import type { PresetModel } from './model.ts';
import type { PresetOverlap } from './safe-examples.ts';
import { nameOfAtom, nameOfEvent, nameOfRecord } from './wording.ts';

/** A /simulate body that states every fact that a filter can ask for, so that no plugin fills one in. */
export function witnessOf(
  set: ConfigSet,
  overlap: PresetOverlap,
  chosen: ExampleSet,
): Pick<Description, 'witness' | 'example'> {
  const { model, arena, parties } = overlap;
  const { event, setting } = arena;
  const exampleOf = (part: EventPart): Example => chosen[EVENT_PARTS.indexOf(part)]!;
  const [form, actor] = [exampleOf(FORM), exampleOf(ACTOR)];
  const [knownType] = form.known.of(FORM.type!);
  const type = (knownType ?? form.anyType)?.text;
  const typeIsTold = knownType && (form.record !== undefined || typeMatters(knownType, overlap));
  const [place] = exampleOf(PLACE).known.atoms;
  const perks = [...exampleOf(PERKS).known.atoms];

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
  const assignment = new Assignment(
    chosen.flatMap(({ known, anyType }) => [...known.atoms, ...(anyType ? [anyType] : [])]),
  );
  const [winner] = arena.passing(assignment, parties[0]!.priority + 1);

  const clauses = [
    hasForm ? ` with ${wordsFor(FORM, form, typeIsTold ? type : undefined)}` : '',
    `, by ${wordsFor(ACTOR, actor)}`,
    place ? `, in ${nameOfAtom(place)}` : '',
    perks.length > 0 ? `, while the conditions of ${listOf(perks.map(nameOfAtom))} pass` : '',
  ];
  return {
    witness: { ...fired, snapshot: withChainFacts(set, event, winner!.preset, snapshot) },
    example: `On ${nameOfEvent(event)}${clauses.join('')}.`,
  };
}

function keywordsOf({ tags }: EventPart, { known, otherKeywords = [] }: Example): string[] {
  return [...known.of(tags!).map(({ text }) => text), ...otherKeywords];
}

/** Where filters are written in a kind of name that the part lacks, it gets one that none of them has. */
function identityOf(
  model: PresetModel,
  part: EventPart,
  { known, record }: Example,
): Pick<FormFacts, 'id' | 'editorId'> {
  if (record) return { id: record.id, ...(record.editorId && { editorId: record.editorId }) };
  const family = part.identity!;
  const unused = (spell: (attempt: number) => string): string => {
    for (let attempt = 0; ; attempt++) {
      const form = parseIdentifier(spell(attempt));
      if (!model.atoms.of(family).has(form.key) && model.catalog.lookup(form).status !== 'found') return form.text;
    }
  };
  const [name] = known.of(family);
  const naming = name && formOf(name).naming;
  const standIn = name && isPlayer(name) ? 'PlayerRef' : part === FORM ? 'ExampleForm' : 'ExampleActor';
  const identity: Pick<FormFacts, 'id' | 'editorId'> = {};
  if (naming === 'form-id') identity.id = name!.text;
  else if (model.atoms.uses(family, 'form-id')) {
    identity.id = unused((attempt) => spellForm('Example.esp', (part === FORM ? 0x800 : 0x100800) + attempt));
  }
  if (naming === 'editor-id') identity.editorId = name!.text;
  else if (!name || model.atoms.uses(family, 'editor-id')) {
    identity.editorId = unused((attempt) => standIn + (attempt || ''));
  }
  return identity;
}

function wordsFor(part: EventPart, { known, record, gains }: Example, type?: string): string {
  const [name] = known.of(part.identity!);
  const noun = part === FORM ? 'a form' : 'an actor';
  const subject = name ? nameOfAtom(name) : record ? nameOfRecord(record) : noun;
  const tags: readonly Atom[] = known.of(part.tags!);
  const nameOfTag = (tag: Atom): string => {
    const gain = gains?.get(tag);
    return gain ? `${nameOfAtom(tag)} from ${spellLine(gain)}` : nameOfAtom(tag);
  };
  const traits = [
    ...(type ? [`type ${type}`] : []),
    ...(tags.length > 0 ? [`keyword${tags.length > 1 ? 's' : ''} ${listOf(tags.map(nameOfTag))}`] : []),
  ];
  return traits.length > 0 ? `${subject} (${traits.join('; ')})` : subject;
}
