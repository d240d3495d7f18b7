import { quote } from '../../../core/diagnostics/wording.ts';
import { missingFrom, underLoadOrder } from '../documents/missing-plugins.ts';
import { readText, type Document } from '../documents/read.ts';
import { Writer } from '../documents/write.ts';
import { KeyedMap, type Container } from '../model/containers.ts';
import { deepCopy } from '../model/copy.ts';
import { normaliseName, type GameFile } from './game-files.ts';
import type { Game } from './game.ts';

/** Null if JContainers refuses the text. */
export function fromPrototype(game: Game, json: string): Container | null {
  game.budget.spend(json.length);
  const document = readText(json, game.order);
  reportFindings(game, document, undefined);
  return document.root ? game.heap.adopt(document.root) : null;
}

export function readFromFile(game: Game, given: string): Container | null {
  const name = validName(game, given);
  const file = name === undefined ? undefined : game.files.get(name);
  if (name !== undefined && !file) reportAbsent(game, name, 'file');
  const root = file && load(game, file);
  return root ? game.heap.adopt(root) : null;
}

export function readFromDirectory(game: Game, given: string, extension: string): Container {
  const contents = new KeyedMap('JMap');
  const folder = validName(game, given);
  if (folder !== undefined && !game.files.isFolder(folder)) reportAbsent(game, folder, 'folder');
  for (const name of folder === undefined ? [] : game.files.list(folder)) {
    game.budget.spend(1);
    if (!hasExtension(name, extension)) continue;
    const file = game.files.get(folder ? `${folder}/${name}` : name);
    const root = file && load(game, file);
    if (root) contents.set(name, root);
  }
  if (extension !== '' && !extension.startsWith('.')) {
    game.notes.add('jc-file-unread', `No file matches, since an extension needs its dot: ${quote(`.${extension}`)}.`);
  }
  return game.heap.adopt(contents);
}

export function fileExists({ files }: Game, given: string): boolean {
  const name = normaliseName(given);
  return name !== undefined && (files.get(name) !== undefined || files.isFolder(name));
}

/** Files and folders, in the order that Windows lists them. */
export function folderContents(game: Game, given: string, extension: string): string[] {
  const folder = validName(game, given);
  if (folder === undefined) return [];
  if (!game.files.isFolder(folder)) reportAbsent(game, folder, 'folder');
  const names = game.files.list(folder);
  game.budget.spend(names.length);
  const start = given.replaceAll('\\', '/').replace(/\/?$/, '/');
  return names
    .filter((name) => hasExtension(name, extension))
    .map((name) => [name.toUpperCase(), start + name] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, path]) => path);
}

export function removeFile(game: Game, given: string): void {
  const name = validName(game, given);
  if (name !== undefined) game.budget.spend(game.files.remove(name));
}

/** An empty extension takes every name. Any other has its dot, and its letter case counts. */
export function hasExtension(name: string, extension: string): boolean {
  return extension === '' || (name.includes('.') && name.slice(name.lastIndexOf('.')) === extension);
}

export function toJson({ order, budget, notes }: Game, container: Container): string {
  const writer = new Writer(order, budget);
  const json = writer.write(container);
  for (const { message } of writer.warnings) notes.add('jc-ambiguous-json', message);
  return json;
}

export function writeToFile(game: Game, container: Container, given: string): void {
  const name = validName(game, given);
  if (name === undefined) return;
  if (game.files.isFolder(name))
    game.notes.add('jc-file-unread', `${quote(name)} is a folder, so nothing was written.`);
  else game.files.write(name, toJson(game, container));
}

/** A copy of the file's containers, which the heap has yet to adopt. */
function load(game: Game, file: GameFile): Container | undefined {
  if ('content' in file) {
    game.budget.spend(file.content.length);
    const document = readText(file.content, game.order);
    reportFindings(game, document, file.path);
    return document.root;
  }
  if (!file.bytes) {
    game.notes.add('jc-file-unread', `${quote(file.path)} is no stored text file, so it cannot be read as JSON.`);
    return undefined;
  }
  const document = game.readStored({ sha256: file.sha256, bytes: file.bytes });
  reportFindings(game, document, file.path);
  const { root } = underLoadOrder(document, game.order);
  return root && deepCopy(root, game.budget);
}

function reportFindings({ notes, order }: Game, document: Document, path: string | undefined): void {
  const refused = !document.root;
  const found = document.reporter.of({ path: path ?? '' });
  const first = found.find(({ effect }) => (refused ? effect === 'refused' : effect !== undefined));
  const subject = path === undefined ? 'The prototype' : quote(path);
  if (first) {
    const { line, column, endLine, endColumn } = first;
    const message = `${subject}, line ${line}, column ${column}: ${first.message} ${first.hint}`;
    const place = path === undefined ? {} : { path, line, column, endLine, endColumn };
    notes.add(refused ? 'jc-json-refused' : 'jc-json-misread', message, place);
  }
  const [missing] = missingFrom(document, order);
  if (missing !== undefined) {
    notes.add('jc-form-lost', `${subject} names ${quote(missing)}, which the load order lacks, so its forms are None.`);
  }
}

function validName({ notes }: Game, given: string): string | undefined {
  const name = normaliseName(given);
  if (name === undefined) notes.add('jc-file-unread', `${quote(given)} is no valid name inside the game’s folder.`);
  return name;
}

function reportAbsent({ notes, files }: Game, name: string, what: 'file' | 'folder'): void {
  const inData = files.get(`Data/${name}`) !== undefined || files.isFolder(`Data/${name}`);
  const advice = inData ? ` Names start at the game’s folder, so write ${quote(`Data/${name}`)}.` : '';
  notes.add('jc-file-unread', `There is no ${what} ${quote(name)}.${advice}`);
}
