import type { FunctionFact, GlobalFact, GraphFact, PerkFact } from '../../../core/snapshot/schemas.ts';
import { LONGEST_REMEMBERED_LIST, type CallSpelling, type Layout, type Layouts } from '../snapshot/layouts.ts';
import type { CallProbe, FormProbe, GraphProbe, Probe } from '../snapshot/probes.ts';
import type { CodeWriter } from './code-writer.ts';

/** How one kind of list in a snapshot answers a file's questions. */
interface ListKind<Entry, Question extends Probe, Spelling> {
  /** Tells the ways in which the file writes its questions apart. */
  spellingOf(question: Question): string;
  /** Equal for two that mean the same. */
  keyOf(question: Question, layouts: Layouts): string;
  /** An expression over `entry`: whether it is spelled just as the question is. */
  test(question: Question, writer: CodeWriter): string;
  readonly layoutOf: (list: readonly Entry[], layouts: Layouts) => Layout<Spelling>;
  /** The question's entry, however the list spells it. */
  readonly find: (
    list: readonly Entry[],
    layouts: Layouts,
    layout: Layout<Spelling>,
    question: Question,
  ) => Partial<Entry> | undefined;
}

function formList<Entry extends GlobalFact | PerkFact>(
  layoutOf: (list: readonly Entry[], layouts: Layouts) => Layout<string>,
): ListKind<Entry, FormProbe, string> {
  return {
    spellingOf: ({ form }) => form.text,
    keyOf: ({ form }, layouts) => layouts.catalog.keyOf(form),
    test: ({ form }, writer) => `entry.form === ${writer.constant(form.text)}`,
    layoutOf,
    find(list, layouts, layout, probe) {
      const entry = entryAt(list, layouts.findForm(layout, probe));
      // An answer has to credit the plugin that links two identifiers, so such an entry counts as one without a value.
      return probe.linked ? {} : entry;
    },
  };
}

export const GLOBALS = formList<GlobalFact>((list, layouts) => layouts.ofGlobals(list));
export const PERKS = formList<PerkFact>((list, layouts) => layouts.ofPerks(list));

export const GRAPH: ListKind<GraphFact, GraphProbe, string> = {
  spellingOf: ({ name }) => name,
  keyOf: ({ key }) => key,
  test: ({ name }, writer) => `entry.name === ${writer.constant(name)}`,
  layoutOf: (list, layouts) => layouts.ofGraph(list),
  find: (list, layouts, layout, probe) => entryAt(list, layouts.findName(layout, probe)),
};

export const CALLS: ListKind<FunctionFact, CallProbe, CallSpelling> = {
  spellingOf: ({ function: id, args }) => JSON.stringify([id, ...args]),
  keyOf: (probe, layouts) => layouts.callKey(probe),
  test({ function: id, args }, writer) {
    const tests = args.map((arg, at) => `entry.args[${at}] === ${writer.constant(arg)}`);
    const count = `(entry.args === undefined ? 0 : entry.args.length) === ${args.length}`;
    return [`entry.function === ${id}`, count, ...tests].join(' && ');
  },
  layoutOf: (list, layouts) => layouts.ofCalls(list),
  find: (list, layouts, layout, probe) => entryAt(list, layouts.findCall(layout, probe)),
};

function entryAt<Entry>(list: readonly Entry[], position: number): Entry | undefined {
  return position < 0 ? undefined : list[position];
}

/**
 * The code that finds a file's entries in one list. Tools mostly list just what the file asks for, in the file's own
 * words, and then comparing is enough. Any other entry might be the same thing in other words, so it takes a layout.
 */
export class ListScan<Entry, Question extends Probe, Spelling> {
  readonly #kind: ListKind<Entry, Question, Spelling>;
  readonly #list: string;
  readonly #asked = new Map<string, { readonly question: Question; readonly variable: string }>();

  /** @param list An expression, such as `actor.perks`. */
  constructor(kind: ListKind<Entry, Question, Spelling>, list: string) {
    this.#kind = kind;
    this.#list = list;
  }

  /** The variable that will hold the question's entry, or undefined. */
  entryOf(question: Question): string {
    const spelling = this.#kind.spellingOf(question);
    const variable = `${this.#list.replace('.', '_')}${this.#asked.size}`;
    if (!this.#asked.has(spelling)) this.#asked.set(spelling, { question, variable });
    return this.#asked.get(spelling)!.variable;
  }

  /** Whether the file asks for one thing in two ways, which comparing would take for two things. */
  hasSynonyms(layouts: Layouts): boolean {
    const keys = [...this.#asked.values()].map(({ question }) => this.#kind.keyOf(question, layouts));
    return new Set(keys).size < keys.length;
  }

  /** A question that has its entry is not compared again, so a second entry for it takes a layout too. */
  code(writer: CodeWriter): string {
    const asked = [...this.#asked.values()];
    if (asked.length === 0) return '';
    const [layoutOf, find] = [writer.constant(this.#kind.layoutOf), writer.constant(this.#kind.find)];
    const lookUps = asked.map(
      ({ question, variable }) => `${variable} = ${find}(list, layouts, layout, ${writer.constant(question)});`,
    );
    const tests = asked.map(
      ({ question, variable }) =>
        `if (${variable} === undefined && ${this.#kind.test(question, writer)}) ${variable} = entry;`,
    );
    return `let ${asked.map(({ variable }) => variable).join()};
      if (${this.#list} !== undefined) {
        const list = ${this.#list};
        if (list.length > ${LONGEST_REMEMBERED_LIST}) return undefined;
        for (let at = 0; at < list.length; at++) {
          const entry = list[at];
          ${tests.join(' else ')} else {
            const layout = ${layoutOf}(list, layouts);
            ${lookUps.join('')}
            break;
          }
        }
      }`;
  }
}
