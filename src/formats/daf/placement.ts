import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { defineRules } from '../../core/diagnostics/rule.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { closest } from '../../core/diagnostics/suggest.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { TreeFile } from '../../core/files/tree.ts';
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
    fix: 'Move it, if it is a preset or a variable file.',
  },
  'daf-file-unused': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'No preset names the variable file, so DAF never reads it.',
    fix: 'Name it in "variables" of a preset in the animData folder of the same name, or remove it.',
  },
});

type Problem = readonly [code: keyof typeof PLACEMENT_RULES, message: string, hint?: string];

/** Says so if DAF would pass over a file that was meant for it. */
export function checkPlacement(file: TreeFile): Diagnostic[] {
  const place = classifyPath(file.path);
  const problem = place ? problemInside(file, place) : problemOutside(file.path);
  if (!problem) return [];
  const [code, message, hint] = problem;
  const reporter = new Reporter();
  reporter.add(PLACEMENT_RULES[code], WHOLE_FILE, message, hint);
  return reporter.of(file);
}

/** Read-me files and backups, such as `take.json.bak`, are left alone. */
const MEANT_AS_JSON = /\.(?:json\.txt|jsonc|json5|jsn|jso|josn)$/i;
const MEANT_AS_GROUP = /\.(?:json|ini|csv|text|txt\.rtf)$/i;

function problemInside({ path }: TreeFile, { kind, folder, name, misplaced }: DafPath): Problem | undefined {
  const { folder: area, extension } = AREAS[kind];
  const home = kind === 'group' ? area : `${area}/${folder || 'MyMod'}`;
  const move = `Move it to ${quote(`${home}/${name}${extension}`)}.`;
  const rename = `Rename it to ${quote(`${name.replace(/\.(?:json|txt)$/i, '')}${extension}`)}.`;
  switch (misplaced) {
    case 'no-folder':
      return ['daf-file-outside-folder', `DAF ignores a file that lies directly in ${area}.`, move];
    case 'too-deep':
      return [
        'daf-file-too-deep',
        `DAF does not look in folders inside ${quote(home)}, so it ignores this file.`,
        move,
      ];
    case 'folder-name': {
      const message = `DAF skips the folder ${quote(folder)}, because its name has ${quote(FORBIDDEN_IN_FOLDER.exec(folder)![0])} in it.`;
      const clean = folder.split(FORBIDDEN_IN_FOLDER).join('').trim();
      return [
        'daf-file-folder-name',
        message,
        clean ? `Rename it to ${quote(clean)}, in both animData and varData.` : undefined,
      ];
    }
    case 'extension-case':
      return [
        'daf-file-extension',
        `DAF ignores this file, because its extension is not ${extension} in lower case.`,
        rename,
      ];
    case 'extension':
      if (!(kind === 'group' ? MEANT_AS_GROUP : MEANT_AS_JSON).test(path)) return undefined;
      return ['daf-file-extension', `DAF ignores this file, because its name does not end in ${extension}.`, rename];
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
  const proper = `${DAF_ROOT}/${area}/${rest}`;
  if (area && classifyPath(proper)?.misplaced !== 'extension') {
    return [
      'daf-file-misplaced',
      `DAF looks only in ${DAF_ROOT}/${area}, so it ignores this file.`,
      `Move it to ${quote(proper)}.`,
    ];
  }
  const folded = foldPath(path);
  if (!folded.startsWith(`${foldPath(DAF_ROOT)}/`) || !folded.endsWith('.json')) return undefined;
  const hint = "Move a preset to your mod's folder in animData, and a variable file to the same folder in varData.";
  return [
    'daf-file-stray',
    'This file is in neither animData nor varData, so DAF does not read it as a preset or variable file.',
    hint,
  ];
}
