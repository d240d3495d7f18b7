import type { Atom } from '../../../../analysis/solver/formula.ts';
import type { InvolvedFile, LabelledPlace } from '../../../../core/conflicts/finding.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import type { Preset } from '../../config.ts';
import type { GameEvent } from '../../events.ts';
import { FAMILIES, formOf, isPlayer } from './atoms.ts';

export function nameOfRecord({ editorId, id }: FormRecord): string {
  return quote(editorId ?? id);
}

export function nameOfAtom(atom: Atom): string {
  if (atom.family === FAMILIES.form_types) return atom.text;
  const { record, text } = formOf(atom);
  return isPlayer(atom) ? 'the player' : record ? nameOfRecord(record) : quote(text);
}

export const PLAYER_REF_ASSUMPTION =
  '"PlayerRef" is not the player. It is the player\'s usual EditorID, but no plugin links it to 0x14~Skyrim.esm.';

export function nameOfEvent({ id, name }: GameEvent): string {
  return id === null ? `the custom event ${quote(name)}` : `${name} (event ${id})`;
}

/** What decides where a preset matches and whom it beats. */
export function placesOf({
  file: { mod, path },
  lines,
  span,
  prioritySpan,
  priority,
  filters,
}: Preset): LabelledPlace[] {
  const spans = [
    prioritySpan
      ? { span: prioritySpan, label: `priority ${priority}` }
      : { span: { start: span.start, end: span.start + 1 }, label: 'no priority, so 0' },
    ...filters.map((filter) => ({ span: filter.span, label: `${filter.name} filter` })),
  ];
  return spans.map(({ span, label }) => ({ mod, path, ...lines.rangeOf(span), label }));
}

export function groupFilesOf({ filters }: Preset): InvolvedFile[] {
  return filters.flatMap(({ include, exclude }) => [...include, ...exclude].flatMap(({ group }) => group?.file ?? []));
}
