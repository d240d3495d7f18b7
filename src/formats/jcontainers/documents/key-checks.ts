import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { Key } from '../model/containers.ts';
import { FORM_PREFIX } from '../model/form.ts';
import { isReachable } from '../paths/steps.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import type { Member } from './members.ts';

/** Warns of the keys that a map keeps, but a script will not find as their writer expects. `members` has their places. */
export function checkKeys(keys: readonly Key[], members: readonly Member[], reporter: Reporter): void {
  let formKeyReported = false;
  keys.forEach((key, slot) => {
    const member = members[slot]!;
    if (typeof key === 'string' && key.startsWith(FORM_PREFIX)) {
      const message = 'This key looks like a form, but its object has no JFormMap marker, so it is only a string.';
      if (!formKeyReported) reporter.add(RULES['jc-missing-marker'], member, message);
      formKeyReported = true;
    } else if (key === '') {
      reporter.add(RULES['jc-unreachable-key'], member, 'Nothing can read an empty key.', 'Give it a name.');
    } else if (!isReachable(key)) {
      const cause = typeof key === 'string' ? 'a key ends at a dot or a [' : 'a form ends at the first ]';
      reporter.add(
        RULES['jc-unreachable-key'],
        member,
        `No path can reach ${quote(member.name)}: in a path, ${cause}.`,
      );
    } else if (typeof key === 'string' && /^__(?:metainfo|formdata)$/i.test(key)) {
      const message = `${quote(key)} is an ordinary key, not a marker, because of its letter case.`;
      reporter.add(RULES['jc-misspelled-marker'], member, message, 'Write "__metaInfo".');
    }
  });
}
