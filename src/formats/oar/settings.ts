// Which of a submod's settings apply to which of its files.
import type { FileSettings } from './documents/file-settings.ts';
import { folderOf } from './layout.ts';
import type { Replacement } from './model.ts';
import { overriddenFolder } from './replacements.ts';

export const CHARACTER_PROJECTS = ['DefaultMale', 'DefaultFemale'] as const;
const FIRST_PERSON_PROJECTS = ['FirstPerson'] as const;

/** The behaviour projects that can use an original path. Undefined for a creature's or an object's, whose name is not known. */
export function projectsOf(original: string): readonly string[] | undefined {
  if (original.startsWith('meshes/actors/character/_1stperson/')) return FIRST_PERSON_PROJECTS;
  return original.startsWith('meshes/actors/character/') ? CHARACTER_PROJECTS : undefined;
}

export function fitsProject({ project }: FileSettings, original: string): boolean {
  const people: readonly string[] = [...CHARACTER_PROJECTS, ...FIRST_PERSON_PROJECTS];
  return projectsOf(original)?.includes(project.value) ?? !people.includes(project.value);
}

/** The path by which settings name a replacement: OAR's own start, then the folders as they are on disk. */
export function settingsPathOf({ path }: Replacement, folder: string, overrideFolder: string | undefined): string {
  const windows = (below: string): string => below.replaceAll('/', '\\');
  const root = (below: string): string => `data\\meshes${windows(below.slice('meshes'.length))}`;
  if (overrideFolder === undefined) return root(path);
  const parent = folderOf(folder);
  const start = overriddenFolder(parent, overrideFolder).length;
  return `${root(parent)}\\${overrideFolder.replace(/\\$/, '')}${windows(path.slice(start))}`;
}

export function settingsByPath(settings: readonly FileSettings[]): ReadonlyMap<string, readonly FileSettings[]> {
  const byPath = new Map<string, FileSettings[]>();
  for (const entry of settings) if (!byPath.get(entry.path.value)?.push(entry)) byPath.set(entry.path.value, [entry]);
  return byPath;
}

/** For each project that can use the path, the first entry that names it. A creature is taken to have one project. */
export function settingsInProjects(entries: readonly FileSettings[], original: string): (FileSettings | undefined)[] {
  const projects = projectsOf(original);
  if (!projects) return [entries.find((entry) => fitsProject(entry, original))];
  return projects.map((name) => entries.find(({ project }) => project.value === name));
}
