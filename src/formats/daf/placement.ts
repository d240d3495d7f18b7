import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { defineRules } from '../../core/diagnostics/rule.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { closest } from '../../core/diagnostics/suggest.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { FileTree, type TreeFile } from '../../core/files/tree.ts';
import { homeOf } from './home.ts';
import { AREAS, classifyPath, DAF_ROOT, FORBIDDEN_IN_FOLDER, type DafPath } from './layout.ts';

const IGNORED = { severity: 'error', effect: 'ignored' } as const;

export const PLACEMENT_RULES = defineRules({
  'daf-file-outside-folder': {
    ...IGNORED,
    summary: "A preset or variable file lies directly in animData or varData, and not in a mod's folder there.",
    fix: 'Move it into a folder that is named after your mod.',
  },
  'daf-file-too-deep': {
    ...IGNORED,
    summary: 'The file is in a deeper folder than DAF looks in.',
    fix: 'Move it up.',
  },
  'daf-file-folder-name': {
    ...IGNORED,
    summary: "The mod's folder has punctuation in its name, so DAF skips the folder.",
    fix: 'Use only letters, digits, blanks, - and _ in the name.',
  },
  'daf-file-extension': {
    ...IGNORED,
    summary: 'The extension is not exactly `.json`, or `.txt` for a form group.',
    fix: 'Rename the file. Windows may hide extensions: turn on View, File name extensions.',
  },
  'daf-file-misplaced': {
    ...IGNORED,
    summary: "The file looks like one of DAF's, but is not below animData, varData or formGroups in SKSE/Plugins/DAF.",
    fix: 'Move it.',
  },
  'daf-file-stray': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A JSON file is in SKSE/Plugins/DAF, but in none of the folders that DAF reads.',
    fix: "Move a preset to your mod's folder in animData, and a variable file to the same folder in varData.",
  },
  'daf-file-unused': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'No preset names the variable file, so DAF never reads it.',
    fix: 'Name it in "variables" of a preset in the animData folder of the same name, or remove it.',
  },
});

interface Problem {
  readonly code: keyof typeof PLACEMENT_RULES;
  readonly message: string;
  /** What the file was meant to be. */
  readonly place?: DafPath;
}

/** Says so if DAF would pass over a file that was meant for it. */
export function checkPlacement(file: TreeFile, tree: FileTree, modName?: string): Diagnostic[] {
  const place = classifyPath(file.path);
  const problem = place ? problemInside(file, place) : problemOutside(file.path);
  if (!problem) return [];
  const moveTo = problem.place && homeOf(file, problem.place, tree, modName);
  const reporter = new Reporter();
  reporter.add(
    PLACEMENT_RULES[problem.code],
    WHOLE_FILE,
    problem.message,
    moveTo && hintOf(file.path, moveTo, problem),
  );
  return reporter.of(file).map((diagnostic) => (moveTo ? { ...diagnostic, moveTo } : diagnostic));
}

function hintOf(path: string, moveTo: string, { code }: Problem): string {
  const folderOf = (each: string): string => foldPath(each.slice(0, each.lastIndexOf('/')));
  if (folderOf(path) === folderOf(moveTo)) return `Rename it to ${quote(moveTo.split('/').at(-1)!)}.`;
  const both = code === 'daf-file-folder-name' ? ' The folder needs the same name in animData and varData.' : '';
  return `Move it to ${quote(moveTo)}.${both}`;
}

/** Read-me files and backups, such as `take.json.bak`, are left alone. */
const MEANT_AS_JSON = /\.(?:json\.txt|jsonc|json5|jsn|jso|josn)$/i;
const MEANT_AS_GROUP = /\.(?:json|ini|csv|text|txt\.rtf)$/i;

function problemInside({ path }: TreeFile, place: DafPath): Problem | undefined {
  const { kind, folder, misplaced } = place;
  const { folder: area, extension } = AREAS[kind];
  const problem = (code: Problem['code'], message: string): Problem => ({ code, message, place });
  switch (misplaced) {
    case 'no-folder':
      return problem('daf-file-outside-folder', `DAF ignores a file that lies directly in ${area}.`);
    case 'too-deep': {
      const home = kind === 'group' ? area : `${area}/${folder}`;
      return problem(
        'daf-file-too-deep',
        `DAF does not look in folders inside ${quote(home)}, so it ignores this file.`,
      );
    }
    case 'folder-name': {
      const mark = FORBIDDEN_IN_FOLDER.exec(folder)![0];
      return problem(
        'daf-file-folder-name',
        `DAF skips the folder ${quote(folder)}, because its name has ${quote(mark)} in it.`,
      );
    }
    case 'extension-case':
      return problem(
        'daf-file-extension',
        `DAF ignores this file, because its extension is not ${extension} in lower case.`,
      );
    case 'extension':
      if (!(kind === 'group' ? MEANT_AS_GROUP : MEANT_AS_JSON).test(path)) return undefined;
      return problem('daf-file-extension', `DAF ignores this file, because its name does not end in ${extension}.`);
    case undefined:
      return undefined;
  }
}

const AREA_FOLDERS = Object.values(AREAS).map(({ folder }) => folder);
const UNDER_ROOT = new RegExp(`^${DAF_ROOT}/([^/]+)/(.+)$`, 'is');
/** Other plugins have a formGroups folder too, so only DAF's own name, or the lack of any name, marks a stray. */
const STRAY =
  /^(?:(?:SKSE\/)?(?:Plugins\/)?|.*\/(?:DAF|Dynamic ?Animation ?Framework)\/|DAF\/)(animData|varData|formGroups)\/(.+)$/is;

function problemOutside(path: string): Problem | undefined {
  if (!/\.(?:json|txt)$/i.test(path)) return undefined;
  const [, written, rest] = STRAY.exec(path) ?? UNDER_ROOT.exec(path) ?? [];
  const area = written && (AREA_FOLDERS.find((name) => name === written) ?? closest(written, AREA_FOLDERS));
  const place = area ? classifyPath(`${DAF_ROOT}/${area}/${rest}`) : undefined;
  if (place && place.misplaced !== 'extension') {
    return {
      code: 'daf-file-misplaced',
      message: `DAF looks only in ${DAF_ROOT}/${area}, so it ignores this file.`,
      place,
    };
  }
  const folded = foldPath(path);
  if (!folded.startsWith(`${foldPath(DAF_ROOT)}/`) || !folded.endsWith('.json')) return undefined;
  const message = 'This file is in neither animData nor varData, so DAF does not read it as a preset or variable file.';
  return { code: 'daf-file-stray', message };
}
