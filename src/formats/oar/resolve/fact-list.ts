// The facts that an animation can need, for a form to show and a person to fill in.
import type { ConfigSet } from '../../../core/config-set.ts';
import { editorIdOf } from '../../../core/forms/catalog.ts';
import { PLAYER } from '../../../core/forms/identifier.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { Snapshot } from '../../../core/snapshot/schemas.ts';
import { pathOf, spellEntry, writeFact, type Fact, type FactValue } from '../conditions/facts.ts';
import { PLAYER_BASE } from '../conditions/shapes.ts';
import { MAX_LISTED_FACTS } from '../limits.ts';
import { oarOf } from '../load.ts';
import { originalPathOf } from './animations.ts';
import { exampleOf, labelOf, needsOf, ownerOf, type Choice } from './needs.ts';
import type { FactList, NeededFact } from './schemas.ts';

const PLAYER_FORMS: Partial<Record<string, string>> = { id: PLAYER.text, base: PLAYER_BASE.text };

export function listFacts(set: ConfigSet, { animation }: { animation: string }): FactList {
  const { contenders, forms } = oarOf(set);
  const needs = [...needsOf(contenders.get(originalPathOf(animation))?.map(({ test }) => test) ?? [])];
  const listed = needs.slice(0, MAX_LISTED_FACTS);
  const snapshot: Snapshot = {};
  for (const [fact] of listed) writeFact(snapshot, fact, plainValueOf(fact));
  const facts = listed.map(([fact, choices]) => describe(fact, choices, (form) => editorIdOf(forms.catalog, form)));
  return { facts, snapshot, truncated: listed.length < needs.length };
}

/** The player, holding nothing and doing nothing. */
function plainValueOf(fact: Fact): FactValue {
  const { field, name, subject, steps } = fact;
  const unlisted = steps
    .map((step) => (typeof step === 'object' ? step.unlisted : undefined))
    .find((value) => value !== undefined);
  if (field.kind === 'flag') return false;
  if (field.kind === 'form') return (subject === 'actor' && PLAYER_FORMS[name]) || null;
  return field.kind === 'number' ? (unlisted ?? exampleOf(fact, new Set())) : [];
}

function describe(fact: Fact, asked: ReadonlySet<Choice>, nameForm: (form: string) => string | undefined): NeededFact {
  const { key, field, name } = fact;
  const states = 'names' in field ? field.names : undefined;
  const player = PLAYER_FORMS[name];
  const values = states ? Object.keys(states).map(Number) : [...new Set([...(player ? [player] : []), ...asked])];
  const labelFor = (value: Choice): string =>
    typeof value === 'number'
      ? (states?.[value] ?? String(value))
      : value === player
        ? 'the player'
        : (nameForm(value) ?? value);
  return {
    key,
    owner: ownerOf(fact),
    label: labelOf(fact, nameForm),
    meaning: field.meaning,
    kind: field.kind,
    path: pathOf(fact).map((step) =>
      typeof step === 'string'
        ? step
        : { list: step.list, by: spellEntry(step), also: step.also, unlisted: step.unlisted },
    ),
    ...('min' in field && { min: shortestFloat32(field.min), max: shortestFloat32(field.max), whole: field.whole }),
    choices: ('min' in field ? (values as number[]).toSorted((a, b) => a - b) : values).map((value) => ({
      value,
      label: labelFor(value),
    })),
    closed: states !== undefined,
  };
}
