import { perInputs, type ConfigSet } from '../../core/config-set.ts';
import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { hasBytes } from '../../core/files/tree.ts';
import type { Checked } from '../../core/format.ts';
import { distributorFilesOf, readFilesOf, type DistributorFile, type ReadFile } from './files.ts';
import { FileLinker } from './linking/file-linker.ts';
import { namesOf, type Names } from './linking/names.ts';
import { COMMON_RULES, DISTRIBUTOR_NAMES, NAME_MARKS, type Distributor } from './rules.ts';
import { documentOf } from './syntax/document.ts';
import { pluginOf, termsIn } from './syntax/lines.ts';

const reportsOf = perInputs(
  (set) => [readFilesOf(set), namesOf(set)],
  (files, names) => new Map(files.map((file) => [file, checkReadFile(file, names)])),
);

export function checkDistributor(set: ConfigSet, distributor: Distributor): Checked {
  const isOwn = (file: DistributorFile | ReadFile): boolean => file.distributor === distributor;
  const read = readFilesOf(set).filter(isOwn);
  const others = distributorFilesOf(set).filter(
    (file) => isOwn(file) && (file.ignored || !hasBytes(file.file)) && isMeant(file),
  );
  return {
    diagnostics: [...read.flatMap((file) => reportsOf(set).get(file)!), ...others.flatMap(checkOtherFile)],
    checked: [...read, ...others].map(({ file }) => set.tree.get(file.path)!).filter(hasBytes),
  };
}

export function checkReadFile(source: ReadFile, names: Names): Diagnostic[] {
  const { distributor, file, document } = source;
  const rules = COMMON_RULES[distributor];
  const reporter = new Reporter(document.reporter.lines);
  new FileLinker(source, names, reporter);
  const absent = new Set<string>();
  for (const term of document.lines.flatMap((line) => (line.dropped ? [] : termsIn(line)))) {
    const { identifier, text } = term;
    const plugin = pluginOf(term);
    if (plugin !== undefined && !names.finder.isLoaded(plugin) && !absent.has(plugin.toLowerCase())) {
      absent.add(plugin.toLowerCase());
      const message = `${quote(plugin)} does not load, so each term that names it is dropped, and each line that cannot do without it.`;
      reporter.add(rules['plugin-not-loaded'], term, message);
    }
    if (identifier.kind === 'load-order') {
      reporter.add(rules['unportable-form-id'], term, `${quote(text)} names another form in another load order.`);
    } else if (identifier.kind === 'local' && identifier.prefixed) {
      reporter.add(
        rules['unportable-form-id'],
        term,
        `${quote(text)} has a load-order prefix, so it probably finds nothing.`,
      );
    }
  }
  return [...document.reporter.of(file), ...reporter.of(file)];
}

/** Another tool's settings may have such a name by chance, as `my_kids.ini` has. */
function isMeant({ distributor, file, ignored }: DistributorFile): boolean {
  if (!ignored || ignored === 'utf-16') return true;
  if (ignored === 'file-name-case' && file.path.toUpperCase().endsWith(`${NAME_MARKS[distributor]}.INI`)) return true;
  return hasBytes(file) && documentOf[distributor](file).lines.some(({ dropped }) => !dropped);
}

function checkOtherFile({ distributor, file, ignored }: DistributorFile): Diagnostic[] {
  const name = DISTRIBUTOR_NAMES[distributor];
  const message = {
    'file-in-subfolder': `${name} reads only the files directly in Data, so it ignores this one.`,
    'file-name-case': `${name} ignores this file: its name must hold ${NAME_MARKS[distributor]} and end in .ini, in that letter case.`,
    'utf-16': `This file is saved as UTF-16, so ${name} finds no line in it.`,
    'file-not-read': 'Only the hash of this file was given, so the keywords that it hands out stay unknown.',
  };
  const reporter = new Reporter();
  const fault = ignored ?? 'file-not-read';
  reporter.add(COMMON_RULES[distributor][fault], WHOLE_FILE, message[fault]);
  return reporter.of(file);
}
