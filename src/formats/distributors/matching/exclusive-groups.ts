import type { FormKey } from '../../../core/forms/identifier.ts';
import type { LinkedGroup, NamedForm } from '../linking/linked-lines.ts';
import type { Subject } from './subject.ts';
import type { Given } from './terms.ts';
import { either, type Verdict } from './verdict.ts';

/** Another member of a group that a record has, or may have. */
export interface Rival {
  readonly group: string;
  readonly member: NamedForm;
  readonly verdict: Verdict;
}

/** One distributor's groups, added up across its files. */
export class ExclusiveGroups {
  readonly #byMember = new Map<FormKey, (readonly [name: string, members: ReadonlyMap<FormKey, NamedForm>])[]>();

  constructor(lines: readonly LinkedGroup[]) {
    const groups = new Map<string, Map<FormKey, NamedForm>>();
    for (const { name, added, removed } of lines) {
      const members = groups.get(name) ?? new Map<FormKey, NamedForm>();
      groups.set(name, members);
      for (const form of added) members.set(form.key, form);
      for (const { key } of removed) members.delete(key);
    }
    for (const group of groups) {
      for (const key of group[1].keys()) if (!this.#byMember.get(key)?.push(group)) this.#byMember.set(key, [group]);
    }
  }

  has(form: FormKey): boolean {
    return this.#byMember.has(form);
  }

  /** The one that surely keeps a form from a record, or else the first that may. */
  rivalOf(form: FormKey, subject: Subject, given: Given): Rival | undefined {
    let rival: Rival | undefined;
    for (const [group, members] of this.#byMember.get(form) ?? []) {
      for (const member of members.values()) {
        const verdict = member.key !== form && holds(member, subject, given);
        if (verdict === true) return { group, member, verdict };
        if (verdict !== false) rival ??= { group, member, verdict };
      }
    }
    return rival;
  }
}

function holds({ key, status, type, editorId }: NamedForm, subject: Subject, given: Given): Verdict {
  const { gaps } = subject;
  if (type !== 'KYWD' && subject.record.type === 'NPC_' && subject.forms.has(key)) return true;
  if (type !== undefined && type !== 'KYWD') return gaps.get(`links to ${type}`) ?? false;
  const held = either(subject.keywords.get(key)?.verdict ?? false, given.has(key));
  const mayBeForeign = status !== 'found' && editorId !== undefined;
  return either(held, gaps.get('keywords') ?? (mayBeForeign ? gaps.get('editorIds') : undefined) ?? false);
}
