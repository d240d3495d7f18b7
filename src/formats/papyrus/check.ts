import type { ConfigSet } from '../../core/config-set.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { StoredFile } from '../../core/files/tree.ts';
import type { Checked, CheckOptions } from '../../core/format.ts';
import { checkAnimationNames } from './checks/animations.ts';
import { checkDeadPaths, checkMisplacedFiles } from './checks/files.ts';
import { checkForms } from './checks/forms.ts';
import { checkOwners, checkReleases } from './checks/lifetimes.ts';
import type { ReporterFor } from './checks/report.ts';
import { RULES } from './rules.ts';
import { lastPartOf, scriptFilesOf, stemOf, textOf } from './source.ts';

const CHECKS = [
  checkSyntax,
  checkMisplacedFiles,
  checkDeadPaths,
  checkOwners,
  checkReleases,
  checkForms,
  checkAnimationNames,
];

export function checkScripts(set: ConfigSet, options: CheckOptions): Checked {
  const reporters = new Map<StoredFile, Reporter>();
  const reporterFor: ReporterFor = (file) => {
    if (!reporters.has(file)) reporters.set(file, new Reporter(textOf(file).lines));
    return reporters.get(file)!;
  };
  for (const check of CHECKS) check(set, reporterFor, options);
  return {
    diagnostics: [...reporters].flatMap(([file, reporter]) => reporter.of(file)),
    checked: scriptFilesOf(set).filter((file) => !textOf(file).parsed.problem?.isLimit),
  };
}

function checkSyntax(set: ConfigSet, reporterFor: ReporterFor): void {
  for (const file of scriptFilesOf(set)) {
    const { tree, problem } = textOf(file).parsed;
    if (problem) {
      reporterFor(file).add(
        RULES[problem.isLimit ? 'psc-unchecked' : 'psc-syntax'],
        problem,
        problem.message,
        problem.hint,
      );
    } else if (lastPartOf(tree.name.key) !== stemOf(file.path).toLowerCase()) {
      const message = `The script is named ${quote(tree.name.text)} and its file ${quote(stemOf(file.path))}, so the compiler refuses it.`;
      reporterFor(file).add(RULES['psc-name-mismatch'], tree.nameSpan, message);
    }
  }
}
