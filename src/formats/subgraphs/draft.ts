import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { parseIdentifier } from '../../core/forms/identifier.ts';
import type { RaceVersion } from '../../core/forms/races.ts';
import { DRAFT_VERSION } from './draft-version.ts';
import { contributorsTo, RaceBook, templateChainOf, type Race } from './race-book.ts';
import type { SubgraphDraft } from './schemas.ts';

/** Gives a form's FormID as answers spell it, or the text itself for an EditorID that no plugin has. */
export type Spell = (text: string) => string;

/** The races as they would be with the draft saved in a plugin that loads last. */
export function withDraft(book: RaceBook, draft: SubgraphDraft, spell: Spell): RaceBook {
  const masters = new Set(book.records.flatMap(({ plugin }) => plugin?.toLowerCase() ?? []));
  // A draft of a plugin's own or additive race is its author's edit, not an override of a master.
  const builtOn = new Set([...new Set(book.records.map((record) => record.masters))].flatMap((names) => [...names]));
  builtOn.add('fallout4.esm');
  const seen = new Set<string>();
  const records = draft.races.map(({ race, editorId, template, addsTo, entries }, position): RaceVersion => {
    const id = spell(race);
    const form = parseIdentifier(id);
    if (seen.has(form.key)) {
      throw new LoadstoneError(
        'invalid-request',
        `draft.races[${position}] gives the race ${quote(race)} a second time.`,
      );
    }
    seen.add(form.key);
    const replaced = book.race(form.key)?.record;
    return {
      key: form.key,
      id,
      editorId: editorId ?? replaced?.editorId ?? (form.kind === 'editor' ? race : undefined),
      plugin: null,
      mod: null,
      masters,
      overrides: form.kind === 'local' && builtOn.has(form.plugin.toLowerCase()) && replaced?.addsTo === undefined,
      deleted: false,
      playable: replaced?.playable,
      skeleton: replaced?.skeleton ?? {},
      project: replaced?.project ?? {},
      template: template == null ? undefined : spell(template),
      addsTo: addsTo == null ? undefined : spell(addsTo),
      entries: entries.map((entry) => ({
        ...entry,
        role: entry.role ?? null,
        perspective: entry.perspective ?? null,
        actorKeywords: entry.actorKeywords.map(spell),
        targetKeywords: entry.targetKeywords.map(spell),
      })),
    };
  });
  return new RaceBook([...book.records, ...records]);
}

/** Every record at hand that shapes a race's list. Given back unchanged as a draft, it gives the same list. */
export function draftOf(race: Race): SubgraphDraft {
  const records = [...new Set([...contributorsTo(race), ...templateChainOf(race)])].flatMap(
    ({ record }) => record ?? [],
  );
  return {
    version: DRAFT_VERSION,
    races: records.map(({ id, editorId, template, addsTo, entries }) => ({
      race: id,
      editorId,
      template,
      addsTo,
      entries: entries.map(({ role, perspective, behavior, paths, actorKeywords, targetKeywords }) => ({
        role,
        perspective,
        behavior,
        paths: [...paths],
        actorKeywords: [...actorKeywords],
        targetKeywords: [...targetKeywords],
      })),
    })),
  };
}
