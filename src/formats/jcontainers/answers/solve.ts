import type { ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { sortDiagnostics } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { hasBytes, type TreeFile } from '../../../core/files/tree.ts';
import { boundsOf, pageFrom, type PageRequest } from '../../../core/paging.ts';
import { missingFrom, underLoadOrder } from '../documents/missing-plugins.ts';
import { Budget } from '../model/budget.ts';
import type {
  Children,
  ChildrenRequest,
  DocumentList,
  Edited,
  SetRequest,
  Solved,
  SolvedMany,
  SolveManyRequest,
  SolveRequest,
} from '../schemas.ts';
import { documentOf, documentsIn, loadOrderOf } from '../source.ts';
import { childrenOf } from './children.ts';
import { answerQuery } from './query.ts';
import { applyEdits } from './set.ts';
import type { Subject } from './subject.ts';

/** For one request. A unit is a step of a path, a value that an operator visits, or a character read again or written. */
export const MAX_SOLVE_WORK = 64_000_000;

const TOO_MUCH_WORK =
  `The request needs more than ${MAX_SOLVE_WORK} steps and characters of work. ` +
  'Ask for fewer paths or edits at a time, or browse a large container page by page.';

export function solve(set: ConfigSet, request: SolveRequest, work = MAX_SOLVE_WORK): Solved {
  return answerQuery(subjectIn(set, request.document), request, new Budget(work, TOO_MUCH_WORK));
}

export function solveMany(set: ConfigSet, { document, queries }: SolveManyRequest, work = MAX_SOLVE_WORK): SolvedMany {
  const [subject, budget] = [subjectIn(set, document), new Budget(work, TOO_MUCH_WORK)];
  return { results: queries.map((query) => answerQuery(subject, query, budget)) };
}

/** Gives the changed document. The set stays as it is. */
export function solveSetters(set: ConfigSet, { document, edits }: SetRequest, work = MAX_SOLVE_WORK): Edited {
  return applyEdits(subjectIn(set, document), edits, new Budget(work, TOO_MUCH_WORK));
}

export function documentChildren(set: ConfigSet, request: ChildrenRequest & PageRequest): Children {
  return childrenOf(subjectIn(set, request.document), request, (total) => boundsOf(request, total));
}

export function listDocuments(set: ConfigSet, request: PageRequest): DocumentList {
  const files = documentsIn(set).toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const page = pageFrom(files, request);
  const items = page.items.map((file) => ({
    path: file.path,
    mod: file.mod,
    size: file.size,
    refused: !documentOf(file).root,
  }));
  return { ...page, items };
}

/** A script names its files from the game's folder, so `Data/` may stand in front. */
export function fileNamed({ tree }: ConfigSet, name: string): TreeFile | undefined {
  return tree.get(name) ?? tree.get(name.replace(/^data[\\/]/i, ''));
}

function subjectIn(set: ConfigSet, name: string): Subject {
  const file = fileNamed(set, name);
  if (!file) {
    const paths = Array.from(set.tree.files(), ({ path }) => path);
    const elsewhere = paths.find((path) => path.toLowerCase().endsWith(`/${name.toLowerCase()}`));
    const hint = elsewhere ? `Did you mean ${JSON.stringify(elsewhere)}?` : didYouMean(name, paths);
    throw new LoadstoneError('document-not-found', `The source has no file ${quote(name)}. ${hint ?? ''}`.trimEnd());
  }
  if (!hasBytes(file)) {
    throw new LoadstoneError(
      'file-not-stored',
      `${quote(file.path)} is no text file, or too large a one, to be stored.`,
    );
  }
  const document = documentOf(file);
  if (!document.root) {
    const diagnostics = sortDiagnostics(document.reporter.of(file));
    const { line, message } = diagnostics.find(({ effect }) => effect === 'refused')!;
    throw new LoadstoneError('file-refused', `${quote(file.path)}, line ${line}: ${message}`, { diagnostics });
  }
  const order = loadOrderOf(set);
  const root = underLoadOrder(document, order).root!;
  return { file, text: document.text, root, order, missingPlugins: missingFrom(document, order) };
}
