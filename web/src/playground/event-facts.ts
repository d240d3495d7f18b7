// What the event form shows, and what of that is sent.
import { parseIdentifier } from '../../../src/core/forms/identifier.ts';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import type { GameEvent } from '../../../src/formats/daf/events.ts';
import { valueAt, withValue } from './facts.ts';

const NAMES = ['form', 'actor', 'target'].flatMap((owner) =>
  ['id', 'editorId', 'location', 'keywords'].map((field) => [owner, field] as const),
);

/** A pickup may remove its Target before the animation plays. */
export function mayLackTarget({ target, removesTarget }: GameEvent): boolean {
  return target === 'sometimes' || removesTarget === true;
}

/** Without what was said of another event, and has no box on this one. */
export function factsOn(event: GameEvent, { form, target, ...others }: Snapshot): Snapshot {
  const hasForm = event.form === 'optional' || (event.form !== 'none' && form !== null);
  const hasTarget = mayLackTarget(event) || (event.target !== 'never' && target !== null);
  return { ...others, ...(hasForm && { form }), ...(hasTarget && { target }) };
}

/** Names are trimmed, and one that is malformed is not known: the API would take either for some other form. */
export function wellFormed(snapshot: Snapshot): Snapshot {
  return NAMES.reduce((cleaned, path) => {
    const value = valueAt(cleaned, path);
    if (malformedIn(path, value) !== undefined) return withValue(cleaned, path, undefined);
    if (typeof value === 'string') return withValue(cleaned, path, value.trim() || undefined);
    const trim = (name: unknown): unknown => (typeof name === 'string' ? name.trim() : name);
    return Array.isArray(value) ? withValue(cleaned, path, value.map(trim)) : cleaned;
  }, snapshot);
}

/** The first name in a box that is meant as a FormID, and is none. */
export function malformedIn(path: readonly string[], value: unknown): string | undefined {
  const names = [value].flat().flatMap((name) => (typeof name === 'string' && name.trim()) || []);
  return names.find((name) => {
    const form = parseIdentifier(name);
    if (form.kind === 'local') return !/^\S.*\.es[pml]$/i.test(form.plugin);
    return form.kind === 'editor' && (path.at(-1) === 'id' || /^0x|~/i.test(name));
  });
}
