import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { parseIdentifier, PLAYER } from '../../../core/forms/identifier.ts';
import type { ReferenceFacts, Snapshot } from '../../../core/snapshot/schemas.ts';
import { MAGIC_EFFECT_TYPE, type GameEvent } from '../events.ts';

export interface EventSnapshot {
  readonly snapshot: Snapshot;
  /** Where the event overrules what was given. */
  readonly assumptions: readonly string[];
}

/** Adds what the event itself settles, whatever the snapshot says. */
export function snapshotOn(event: GameEvent, given: Snapshot, catalog: FormCatalog): EventSnapshot {
  const snapshot = { ...given };
  const assumptions: string[] = [];
  const overrule = (fact: string, field: string): number =>
    assumptions.push(`On ${event.name} ${fact}, so the snapshot's ${field} is not used.`);

  if (event.target === 'never') {
    if (given.target) overrule('there is never a Target', '"target"');
    snapshot.target = null;
  } else if (event.target === 'always' && !event.removesTarget && given.target === undefined) snapshot.target = {};

  if (event.form === 'none') {
    if (given.form) overrule('there is never a form', '"form"');
    snapshot.form = null;
  } else if (event.form === 'magic-effect' && given.form !== null) {
    const type = given.form?.type?.toUpperCase() ?? MAGIC_EFFECT_TYPE;
    if (type !== MAGIC_EFFECT_TYPE) overrule('the form is always a magic effect', 'form "type"');
    snapshot.form = { ...given.form, type: MAGIC_EFFECT_TYPE };
  } else if (event.form === 'reference-base' && given.form === undefined) {
    const name = given.target?.id ?? given.target?.editorId;
    const found = name === undefined ? undefined : catalog.lookup(parseIdentifier(name));
    // Filters follow a reference to its base record.
    if (found?.status === 'found' && found.record.base !== undefined) snapshot.form = { id: found.record.id };
  }

  if (event.playerOnly) {
    const { id: _, editorId, ...facts } = given.actor ?? {};
    const someoneElse = isSomeoneElse(given.actor ?? {}, catalog);
    if (someoneElse) overrule('the actor is always the player', 'name for the actor');
    snapshot.actor = { ...facts, id: PLAYER.text, editorId: someoneElse ? undefined : editorId };
  }
  return { snapshot, assumptions };
}

function isSomeoneElse({ id, editorId }: ReferenceFacts, catalog: FormCatalog): boolean {
  const name = id ?? editorId;
  if (name === undefined) return false;
  const form = parseIdentifier(name);
  const key = catalog.keyOf(form);
  return key !== PLAYER.key && (form.kind !== 'editor' || key !== form.key);
}
