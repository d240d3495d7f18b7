import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { ReadFile } from '../files.ts';
import { COMMON_RULES, DISTRIBUTOR_NAMES, type CommonRules } from '../rules.ts';
import { KID_TYPES } from '../syntax/kid-traits.ts';
import { termsIn, type GivingLine, type GroupLine, type WrittenFilter, type WrittenTerm } from '../syntax/lines.ts';
import { GIVEN_TYPES } from '../syntax/spid.ts';
import {
  isForm,
  type LinkedFilter,
  type LinkedGroup,
  type LinkedLine,
  type LinkedTerm,
  type NamedForm,
  type Target,
} from './linked-lines.ts';
import { formOfFullId, formOfWord, type Names } from './names.ts';

/** The types of form that each field takes. */
export const FILTER_TYPES = {
  filters: [
    ...Array.from(KID_TYPES.values(), ([signature]) => signature),
    ...'KYWD FLST PROJ EFSH RFCT ARTO MUSC FACT EQUP VTYP LVLI WATR PERK'.split(' '),
  ],
  forms: 'RACE FACT CLAS CSTY VTYP OTFT SPEL PERK ARMO LCTN FLST NPC_'.split(' '),
};

const isResolved = ({ target }: LinkedTerm): boolean => target.status !== 'unresolved';

/** Looks up what one file's lines name, and drops what the game drops. With a reporter, it says why. */
export class FileLinker {
  readonly lines: LinkedLine[] = [];
  readonly groups: LinkedGroup[] = [];
  readonly #source: ReadFile;
  readonly #names: Names;
  readonly #reporter: Reporter | undefined;
  readonly #rules: CommonRules;
  readonly #name: string;

  constructor(source: ReadFile, names: Names, reporter?: Reporter) {
    this.#source = source;
    this.#names = names;
    this.#reporter = reporter;
    this.#rules = COMMON_RULES[source.distributor];
    this.#name = DISTRIBUTOR_NAMES[source.distributor];
    for (const line of source.document.lines) {
      if (line.dropped) continue;
      if (line.kind === 'group') this.#linkGroup(line);
      else this.#linkLine(line);
    }
  }

  #linkLine(written: GivingLine): void {
    const { distributor, file } = this.#source;
    const gives = this.#given(written);
    const filters = written.filters.map((filter) => this.#linkFilter(filter));
    const parents = written.parents && this.#forms(written.parents.terms, undefined, 'this form does not follow it');
    if (!gives || parents?.length === 0 || !filters.every((filter) => filter !== undefined)) return;
    const mayBeKeyword = written.category === 'Form' && gives.type === undefined;
    const { finder } = this.#names;
    const namesDisabledPlugin = (term: WrittenTerm): boolean =>
      term.identifier.kind === 'plugin' && !finder.isLoaded(term.text) && finder.isInstalled(term.text);
    const { identifier } = written.gives;
    this.lines.push({
      place: { mod: file.mod, path: file.path, line: written.line },
      distributor,
      written,
      gives,
      givesKeyword: written.category === 'Keyword' || gives.type === 'KYWD' || mayBeKeyword,
      filters,
      parents: parents ?? [],
      unsure:
        mayBeKeyword ||
        identifier.kind === 'load-order' ||
        (identifier.kind === 'local' && identifier.prefixed) ||
        (termsIn(written).some(namesDisabledPlugin) &&
          filters.some((filter) => !this.#survives(filter, ({ written }) => !namesDisabledPlugin(written)))),
    });
  }

  #given({ gives, category }: GivingLine): NamedForm | undefined {
    const types = GIVEN_TYPES[category]!;
    if (category === 'Keyword' && gives.identifier.kind === 'word') return this.#keyword(gives);
    const target = this.#resolve(gives, types);
    if (isForm(target)) return target;
    if (target.status === 'word') return formOfWord(gives.text);
    if (gives.identifier.kind === 'load-order') return formOfFullId(gives.identifier);
    const cause =
      gives.identifier.kind === 'plugin'
        ? `${quote(gives.text)} is a plugin and no form`
        : 'cause' in target && target.cause;
    if (cause)
      this.#reporter?.add(this.#rules['nothing-to-give'], gives, `${cause}, so ${this.#name} drops the line.`, () =>
        this.#suggest(gives, types),
      );
    return undefined;
  }

  #keyword(term: WrittenTerm): NamedForm {
    const keyword = this.#names.keyword(term.text)!;
    const found = this.#names.finder.word(term.text);
    if (keyword.status === 'created' && found.status === 'found') {
      const message = `${quote(term.text)} is a record of type ${found.record.type} and no keyword, so ${this.#name} creates a keyword of the same name.`;
      this.#reporter?.add(this.#rules['no-effect'], term, message);
    }
    return keyword;
  }

  /** Undefined if it costs the line. */
  #linkFilter({ field, terms, groups }: WrittenFilter): LinkedFilter | undefined {
    const link = (written: WrittenTerm): LinkedTerm => ({
      written,
      target: field === 'strings' ? { status: 'word' } : this.#resolve(written, FILTER_TYPES[field]),
    });
    const all = { field, terms: terms.map(link), groups: groups.map((group) => group.map(link)) };
    const survives = this.#survives(all, isResolved);
    const report = ({ written, target }: LinkedTerm, lost: string): void => {
      if (target.status !== 'unresolved' || !target.cause || field === 'strings') return;
      const message = `${target.cause}, so ${this.#name} drops ${survives ? lost : 'the line'}.`;
      this.#reporter?.add(this.#rules['unusable-filter-form'], written, message, () =>
        this.#suggest(written, FILTER_TYPES[field]),
      );
    };
    for (const term of all.terms)
      report(term, `this term and the line matches ${term.written.excluded ? 'more' : 'fewer'}`);
    for (const term of all.groups.flat()) report(term, 'this group and the line matches fewer');
    if (!survives) return undefined;
    return {
      field,
      terms: all.terms.filter(isResolved),
      groups: all.groups.filter((group) => group.every(isResolved)),
    };
  }

  #survives({ field, terms, groups }: LinkedFilter, isKept: (term: LinkedTerm) => boolean): boolean {
    const kinds = [
      terms.filter(({ written }) => written.excluded),
      terms.filter(({ written }) => !written.excluded && !written.partial),
    ];
    const whole = groups.filter((group) => group.every(isKept)).length;
    const hasGroups = whole === groups.length || (field === 'filters' && whole > 0);
    return hasGroups && kinds.every((kind) => kind.length === 0 || kind.some(isKept));
  }

  #linkGroup({ name, members }: GroupLine): void {
    const { distributor } = this.#source;
    const forms = (excluded: boolean): NamedForm[] =>
      this.#forms(
        members.filter((member) => member.excluded === excluded),
        distributor === 'kid' ? ['KYWD'] : undefined,
        `the group ${excluded ? 'loses' : 'gains'} no member by it`,
      );
    this.groups.push({ distributor, name, added: forms(false), removed: forms(true) });
  }

  #forms(terms: readonly WrittenTerm[], types: readonly string[] | undefined, effect: string): NamedForm[] {
    return terms.flatMap((term) => {
      const target = this.#resolve(term, types);
      if (target.status === 'unresolved' && target.cause) {
        const message = `${target.cause}, so ${this.#name} drops this term and ${effect}.`;
        this.#reporter?.add(this.#rules['unusable-filter-form'], term, message, () => this.#suggest(term, types));
      }
      return isForm(target) ? target : target.status === 'word' ? formOfWord(term.text) : [];
    });
  }

  #resolve(term: WrittenTerm, types: readonly string[] | undefined): Target {
    const target = this.#names.resolve(term);
    if (isForm(target) && target.type !== undefined && types && !types.includes(target.type)) {
      return {
        status: 'unresolved',
        cause: `${quote(target.text)} is of type ${target.type}, which this field does not take`,
      };
    }
    // To KID a word may still be a name.
    if (target.status !== 'word' || this.#source.distributor === 'kid' || !this.#names.finder.knowsEveryForm)
      return target;
    this.#reporter?.add(
      this.#rules['plugin-not-loaded'],
      term,
      `No plugin that loads has ${quote(term.text)}, so SPID does without it.`,
      () => this.#suggest(term, types),
    );
    return { status: 'unresolved' };
  }

  #suggest(term: WrittenTerm, types: readonly string[] | undefined): string | undefined {
    const target = this.#names.resolve(term);
    if (isForm(target)) {
      if (target.type === 'KYWD' && types === FILTER_TYPES.forms)
        return 'Move its EditorID to the second field, the strings.';
      return types && `It takes ${listOf(types, 'or', 40)}.`;
    }
    const { identifier } = term;
    const meant = identifier.kind === 'local' && this.#names.finder.catalog.suggest(identifier, types);
    return meant ? `Did you mean ${quote(meant)}?` : undefined;
  }
}
