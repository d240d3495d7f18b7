import type { Place } from '../../core/diagnostics/schemas.ts';
import type { FormIdentifier } from '../../core/forms/identifier.ts';
import type { Use } from '../../core/forms/use.ts';
import type { LoadedDaf } from './load.ts';
import { groupNamedBy } from './presets/link-filters.ts';
import { idleOf } from './presets/link-steps.ts';

export const IDLE_ROLE = 'animation';

/** The forms, plugins and events that presets name, whether or not they load. */
export function* presetUses({ linkedPresets, groups }: LoadedDaf): Iterable<Use> {
  for (const { file, document } of linkedPresets) {
    const { path, mod } = file;
    const { lines } = document.reporter;
    for (const { event, span } of document.events) {
      if (event.id !== null) continue;
      yield {
        kind: 'custom-event',
        key: event.name.toLowerCase(),
        text: event.name,
        role: 'event',
        mod,
        path,
        ...lines.rangeOf(span),
      };
    }
    for (const animation of document.animations) {
      const idle = idleOf(animation.value);
      const where = { mod, path, ...lines.rangeOf(animation) };
      const { value: text } = animation;
      if (idle) yield* usesOfForm(idle, IDLE_ROLE, where);
      else if (text.trim())
        yield { kind: 'animation-event', key: text.toLowerCase(), text, role: 'animation', ...where };
    }
    for (const { name, items } of document.filters) {
      for (const item of items) {
        if (!item.form || groupNamedBy(item, groups)) continue;
        const role = `${name} ${item.excluded ? 'exclusion' : 'filter'}`;
        yield* usesOfForm(item.form, role, { mod, path, ...lines.rangeOf(item.span) });
      }
    }
  }
}

/** A line whose plugin is absent is only dropped, so a use in this role does not make the plugin needed. */
export const GROUP_MEMBER_ROLE = 'group member';

export function* groupUses({ linkedPresets, groups }: LoadedDaf): Iterable<Use> {
  const keywordFilters = linkedPresets.flatMap(({ document }) =>
    document.filters.filter(({ name }) => name.endsWith('keywords')),
  );
  const ofKeywords = new Set(keywordFilters.flatMap(({ items }) => items.map((item) => groupNamedBy(item, groups))));
  for (const group of groups.values()) {
    const { file, document } = group;
    const { path, mod } = file;
    const role = ofKeywords.has(group) ? `keyword ${GROUP_MEMBER_ROLE}` : GROUP_MEMBER_ROLE;
    for (const line of document.lines) {
      yield* usesOfForm(line.form, role, { mod, path, ...document.reporter.lines.rangeOf(line) });
    }
  }
}

function* usesOfForm(form: FormIdentifier, role: string, where: Place & Pick<Use, 'mod'>): Iterable<Use> {
  yield { kind: 'form', key: form.key, text: form.text, role, ...where };
  if (form.kind === 'local')
    yield { kind: 'plugin', key: form.plugin.toLowerCase(), text: form.plugin, role, ...where };
}
