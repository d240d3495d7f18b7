import type { LineIndex, Span } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic, Place } from '../../../core/diagnostics/schemas.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import type { Use } from '../../../core/forms/use.ts';
import type { FormContext } from '../form-check.ts';
import { readDafJson } from '../read-json.ts';
import { graphUsesOf, type GraphUse } from './definition.ts';
import { foldingOf, type Folding } from './folding.ts';
import { Program } from './program.ts';
import { readDefinitions, type ReadDefinitions } from './read.ts';
import { consistentGraphVariables } from './rules/consistent-graph-variables.ts';
import { knownForms } from './rules/known-forms.ts';
import { noCertainFailures } from './rules/no-certain-failures.ts';
import { COMPILED_GROWTH, COMPILED_OVERHEAD } from './weight.ts';

/** A variable file as DAF would load it from one source. Of a refused file, it holds what could be read. */
export interface VariableFile extends ReadDefinitions {
  readonly path: string;
  readonly mod: string | null;
  readonly refused: boolean;
  /** All but those that depend on its use, which `checkUse` gives. */
  readonly diagnostics: readonly Diagnostic[];
  /** Those of unused helpers too. `graphUsesOf(reachable(…))` gives the ones that can happen. */
  readonly graphUses: readonly GraphUse[];
  /** Undefined if it is refused. */
  readonly program: Program | undefined;
  readonly folded: Folding | undefined;
  readonly text: string;
  readonly lines: LineIndex;
  placeOf(span: Span): Place;
}

interface StoredFile {
  readonly path: string;
  readonly mod: string | null;
  readonly sha256: string;
  readonly bytes: Uint8Array;
}

const readContent = perContent(
  (bytes) => {
    const { root, reporter, text } = readDafJson(bytes, 'variables');
    const read = readDefinitions(root, reporter);
    const graphUses = graphUsesOf(read.definitions);
    const program = reporter.refused ? undefined : new Program(read.definitions);
    const folded = program && foldingOf(read.definitions);
    consistentGraphVariables(graphUses, reporter);
    if (folded) noCertainFailures(read.definitions, folded, reporter);
    return { read, graphUses, program, folded, reporter, text };
  },
  COMPILED_GROWTH,
  COMPILED_OVERHEAD,
);

/** The text is read and compiled once for each content. Only its forms are checked again for each source. */
export function loadVariableFile(file: StoredFile, context: FormContext): VariableFile {
  const { read, graphUses, program, folded, reporter, text } = readContent(file);
  const { path, mod } = file;
  const { lines } = reporter;
  const formFindings = new Reporter(lines);
  knownForms(read, context, formFindings);
  const refused = reporter.refused || formFindings.refused;
  return {
    path,
    mod,
    refused,
    diagnostics: [...reporter.of(file), ...formFindings.of(file)],
    definitions: read.definitions,
    byName: read.byName,
    forms: read.forms,
    graphUses,
    program: refused ? undefined : program,
    folded,
    text,
    lines,
    placeOf: (span) => ({ path, ...lines.rangeOf(span) }),
  };
}

/** Every place where the file names a form, a plugin or a graph variable. */
export function* usesOf(file: VariableFile): Iterable<Use> {
  const { mod } = file;
  for (const { form, span, role: kind, types } of file.forms) {
    const role = types?.join() === 'KYWD' ? 'keyword argument' : kind;
    const place = file.placeOf(span);
    yield { kind: 'form', key: form.key, text: form.text, role, mod, ...place };
    if (form.kind === 'local')
      yield { kind: 'plugin', key: form.plugin.toLowerCase(), text: form.plugin, role, mod, ...place };
  }
  for (const { name, access, span } of file.graphUses) {
    yield { kind: 'graph-variable', key: name.toLowerCase(), text: name, role: access, mod, ...file.placeOf(span) };
  }
}
