import type { FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { FILTER_TYPES } from '../linking/file-linker.ts';
import { formOfRecord, isForm, type LinkedFilter, type LinkedTerm, type NamedForm } from '../linking/linked-lines.ts';
import type { Names } from '../linking/names.ts';
import { spellTerm, type WrittenTerm } from '../syntax/lines.ts';
import { ACTOR_VALUES, ARCHETYPES, skillNumberOf } from './magic-words.ts';
import { fold, foldModelPath, linksTo, NON_ASCII, type Gap, type Subject } from './subject.ts';
import { either, some, type Doubt, type Verdict } from './verdict.ts';

/** The ways in which a record can match a term. One is enough. */
interface Ways {
  /** The record is one of these, or points to one. */
  readonly forms?: ReadonlySet<FormKey>;
  readonly keywords?: readonly FormKey[];
  readonly plugin?: string;
  /** Its whole name or EditorID. */
  readonly text?: string;
  /** Part of those, or of a keyword's EditorID. */
  readonly part?: string;
  readonly model?: string;
  readonly modelPart?: string;
  /** It teaches this skill. */
  readonly skill?: number;
  readonly gaps: readonly Gap[];
  /** Any record may match. */
  readonly doubt?: Doubt;
}

export interface Term extends Ways {
  /** As the line has it, with its signs. */
  readonly spelling: string;
  readonly excluded: boolean;
  /** Even a match is in doubt. */
  readonly unsure: boolean;
  /** The keyword that the distributor hands out first on its account. */
  readonly waitsFor: FormKey | undefined;
}

/** The keywords handed out so far, as one line sees them. */
export interface Given {
  has(keyword: FormKey): Verdict;
  hasPart(part: string): Verdict;
}

export function judgeTerm(term: Term, subject: Subject, given: Given): Verdict {
  const verdict = matchOf(term, subject, given);
  if (verdict !== false) return verdict === true && term.unsure ? 'identifier' : verdict;
  for (const gap of term.gaps) {
    const doubt = subject.gaps.get(gap);
    if (doubt) return doubt;
  }
  return term.doubt ?? false;
}

function matchOf(term: Term, subject: Subject, given: Given): Verdict {
  const { forms, keywords, plugin, text, part, model, modelPart, skill } = term;
  const { name, editorIds } = subject;
  if (forms) for (const key of subject.forms) if (forms.has(key)) return true;
  if (plugin !== undefined) return subject.plugins.includes(plugin);
  if (model !== undefined) return subject.model === model && asText(model);
  if (modelPart !== undefined) return subject.model?.includes(modelPart) === true && asText(modelPart);
  if (part !== undefined) {
    if (name?.includes(part) || editorIds.some((editorId) => editorId.includes(part))) return asText(part);
    const held = some(
      subject.keywords.values(),
      ({ editorId, verdict }) => editorId?.includes(part) === true && verdict,
    );
    const verdict = held === true || either(held, given.hasPart(part));
    return verdict === true ? asText(part) : verdict;
  }
  if (skill !== undefined && subject.numbers.get('skill') === skill) return true;
  let verdict = text !== undefined && (name === text || editorIds.includes(text)) && asText(text);
  for (const key of keywords ?? []) {
    if (verdict === true) break;
    verdict = either(verdict, subject.keywords.get(key)?.verdict ?? false);
    if (verdict !== true)
      verdict = either(either(verdict, given.has(key)), subject.effectKeywords.has(key) && 'costliest');
  }
  return verdict;
}

function asText(matched: string): Verdict {
  return matched.includes(NON_ASCII) ? 'non-ascii' : true;
}

/** Turns linked terms into the ways in which they match. */
export class TermCompiler {
  readonly #names: Names;
  /** A long list may be named by many lines. */
  readonly #lists = new Map<string, Ways>();

  constructor(names: Names) {
    this.#names = names;
  }

  compile(term: LinkedTerm, field: LinkedFilter['field']): Term {
    const { written, target } = term;
    const ways = this.#waysOf(term, field);
    const { identifier, excluded } = written;
    const keyword = field === 'strings' ? this.#keywordNamed(written) : undefined;
    const mayBeKeyword = field === 'filters' && isForm(target) && (target.type ?? 'KYWD') === 'KYWD';
    // Every term has the same fields, which keeps judging them quick.
    return {
      forms: ways.forms,
      keywords: ways.keywords,
      plugin: ways.plugin,
      text: ways.text,
      part: ways.part,
      model: ways.model,
      modelPart: ways.modelPart,
      skill: ways.skill,
      gaps: ways.gaps,
      doubt: ways.doubt,
      spelling: spellTerm(written),
      excluded,
      unsure: identifier.kind === 'local' && identifier.prefixed,
      // SPID sees the link only in the same letter case.
      waitsFor: mayBeKeyword ? target.key : keyword?.editorId === written.text ? keyword.key : undefined,
    };
  }

  #waysOf({ written, target }: LinkedTerm, field: LinkedFilter['field']): Ways {
    if (field === 'strings') return this.#stringWays(written);
    if (isForm(target)) return this.#formWays(target, field);
    if (target.status === 'plugin') return { plugin: written.text.toLowerCase(), gaps: ['plugins'] };
    if (target.status === 'unportable') return { gaps: [], doubt: 'identifier' };
    return field === 'forms' ? { gaps: ['linkEditorIds'] } : wordWays(written);
  }

  #keywordNamed({ identifier, partial, text }: WrittenTerm): NamedForm | undefined {
    return identifier.kind === 'word' && !partial ? this.#names.keyword(text) : undefined;
  }

  #stringWays(written: WrittenTerm): Ways {
    if (written.identifier.kind !== 'word') return { gaps: [] };
    if (written.partial) return { part: fold(written.text), gaps: ['name', 'keywords', 'editorIds'] };
    const keyword = this.#keywordNamed(written);
    const isKnown = this.#names.finder.word(written.text).status === 'found';
    return {
      text: fold(written.text),
      keywords: keyword && [keyword.key],
      gaps: isKnown ? ['name', 'keywords'] : ['name', 'keywords', 'editorIds'],
    };
  }

  #formWays(form: NamedForm, field: 'filters' | 'forms'): Ways {
    if (form.type !== 'FLST') return waysOfAny([form], field);
    const key = `${field} ${form.key}`;
    let ways = this.#lists.get(key);
    if (!ways) this.#lists.set(key, (ways = this.#listWays(form.record!, field)));
    return ways;
  }

  #listWays(list: FormRecord, field: 'filters' | 'forms'): Ways {
    const { finder } = this.#names;
    const members = new Map([[list.key, formOfRecord(list)]]);
    let doubt: Doubt | undefined;
    // A map's iterator also visits what is added on the way.
    for (const { record } of members.values()) {
      if (record?.type !== 'FLST') continue;
      const details = finder.catalog.detailsOf(record);
      if (!details) doubt = 'old-index';
      for (const text of details?.links.members ?? []) {
        const { key, record: member, foreign } = finder.link(text);
        if (member) members.set(key, formOfRecord(member));
        else if (foreign) members.set(key, { status: 'foreign', key, text, editorId: undefined, type: undefined });
      }
    }
    const usable = [...members.values()].filter(({ type }) => type === undefined || FILTER_TYPES[field].includes(type));
    return { ...waysOfAny(usable, field), doubt };
  }
}

function waysOfAny(forms: readonly NamedForm[], field: 'filters' | 'forms'): Ways {
  const keywords = field === 'forms' ? [] : forms.filter(({ type }) => (type ?? 'KYWD') === 'KYWD');
  const others = forms.filter(({ type }) => type !== 'KYWD');
  const gaps = new Set<Gap>(others.flatMap(({ type }) => (type === undefined ? 'foreignLinks' : linksTo([type]))));
  if (keywords.length > 0) gaps.add('effectKeywords');
  // A plugin that is not at hand may have it already, under a FormID.
  if (keywords.some(({ status }) => status === 'created')) gaps.add('editorIds').add('effectEditorIds');
  return {
    forms: others.length > 0 ? new Set(others.map(({ key }) => key)) : undefined,
    keywords: keywords.map(({ key }) => key),
    gaps: [...gaps],
  };
}

/** A term of KID's that is no record's EditorID. */
function wordWays({ text, partial }: WrittenTerm): Ways {
  if (/\.nif$/i.test(text)) {
    const path = foldModelPath(text).replace(/^\\?(?:meshes\\)?/, '');
    return { [partial ? 'modelPart' : 'model']: path, gaps: ['model'] };
  }
  if (partial) return { part: fold(text), gaps: ['name', 'editorIds'] };
  const gaps: Gap[] = ['name', 'editorIds', 'linkEditorIds', 'effectEditorIds'];
  if (ACTOR_VALUES.has(text)) gaps.push('actorValues');
  if (ARCHETYPES.has(text)) gaps.push('archetypes');
  return { text: fold(text), skill: skillNumberOf(text), gaps };
}
