import type { ConfigSet } from '../../../core/config-set.ts';
import { START_OF_FILE } from '../../../core/diagnostics/positions.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import { countOf, listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import type { Damage } from '../damage.ts';
import { archiveIn, havokFileIn } from '../indexes.ts';
import { isAnimationPath } from '../layout.ts';
import { loadedArchivesOf, type Mesh } from '../meshes.ts';
import { thirdPersonOf } from '../projects.ts';
import { behaviorFilesOf } from '../source.ts';
import { editionOf, GAME_NAMES, type Edition } from './editions.ts';
import { diagnosticOf, type Fault } from './report.ts';
import { BEHAVIOR_RULES } from './table.ts';

/** Every `.hkx` under meshes, loose or in an archive, and the archives themselves. */
export function checkHavokFiles(set: ConfigSet): Diagnostic[] {
  const { havokFiles, archives } = behaviorFilesOf(set);
  const meshes: Mesh[] = [
    ...havokFiles.map((file) => ({ path: file.path, file, content: havokFileIn(file) })),
    ...archives.flatMap((file) =>
      (archiveIn(file)?.entries ?? []).flatMap(([path, content]) => (content ? { path, file, content } : [])),
    ),
  ];
  const hasPackfiles = meshes.some(({ content }) => content?.game);
  const edition = hasPackfiles ? editionOf(set, meshes) : undefined;
  // A template or a repository may ship stand-ins for all its animations. One among real files is worth a note.
  const isStandIn = ({ path, content }: Mesh): boolean =>
    !hasPackfiles && content?.damage?.kind === 'no-signature' && isAnimationPath(path);
  const firsts = new Map<string, { fault: Fault; more: number }>();
  for (const fault of meshes.flatMap((mesh) => (isStandIn(mesh) ? [] : faultsOf(mesh, edition)))) {
    // A note is given once for a mod, and anything else once for a file or archive.
    const key = `${fault.code} ${BEHAVIOR_RULES[fault.code].severity === 'info' ? fault.file.layer : fault.file.path}`;
    const first = firsts.get(key);
    if (first) first.more++;
    else firsts.set(key, { fault, more: 0 });
  }
  return [
    ...[...firsts.values()].map(({ fault, more }) =>
      more === 0
        ? fault
        : { ...fault, message: `${fault.message} Loadstone found ${countOf(more, 'more file')} like it.` },
    ),
    ...archives.flatMap((file) => faultOfArchive(set, file) ?? []),
    ...incompleteness(set),
  ].map(diagnosticOf);
}

function faultsOf({ path, file, content }: Mesh, edition: Edition | undefined): Fault[] {
  const faults: Fault[] = [];
  if (!content && isAnimationPath(path)) return faults;
  const add = (code: Fault['code'], predicate: string, line = 1): void => {
    const noun = content?.animation ? 'animation' : content?.graph ? 'graph' : 'file';
    if (path !== file.path)
      faults.push({ file, code, message: `The ${noun} ${quote(path)} in this archive ${predicate}` });
    else
      faults.push({
        file,
        code,
        message: `This ${noun} ${predicate}`,
        range: { ...START_OF_FILE, line, endLine: line },
      });
  };
  const { damage, foreign, game, xml } = content ?? {};
  if (damage?.kind === 'corrupt')
    add('behavior-corrupt', `is damaged at ${placeOf(damage)}: ${damage.reason}.`, damage.line);
  else if (damage || !content) add('behavior-not-read', `is not read, because ${damage?.reason ?? causeFor(file)}.`);
  else if (xml) add('behavior-xml', 'is XML, an editing format. The game may not load it.');
  if (foreign !== undefined) {
    add(
      'behavior-other-game',
      `is for another game or platform (${foreign}), so neither Skyrim nor Fallout 4 plays it.`,
    );
  } else if (game && edition && game !== edition.game) {
    add(
      'behavior-other-game',
      `is for ${GAME_NAMES[game]}, but ${edition.shownBy} is for ${GAME_NAMES[edition.game]}, which cannot play it.`,
    );
  } else if (game === 'skyrim-le') add('behavior-legendary-edition', 'is for Skyrim LE, so SE cannot play it.');
  return faults;
}

function faultOfArchive(set: ConfigSet, file: TreeFile): Fault | undefined {
  const archive = archiveIn(file);
  const damage = archive?.damage;
  if (damage?.kind === 'corrupt') {
    return {
      file,
      code: 'behavior-archive-corrupt',
      message: `The archive is damaged at ${placeOf(damage)}: ${damage.reason}.`,
    };
  }
  // One that came as a hash is an asset like any other: most hold no behaviour.
  if (damage || (file.index && !archive)) {
    return {
      file,
      code: 'behavior-not-read',
      message: `The archive is not read, because ${damage?.reason ?? causeFor(file)}.`,
    };
  }
  if (!archive?.entries.length || loadedArchivesOf(set).includes(file)) return undefined;
  const message = `No plugin of this archive's name loads, so Loadstone leaves out its ${countOf(archive.entries.length, '.hkx file')}.`;
  return { file, code: 'behavior-archive-not-loaded', message };
}

function incompleteness(set: ConfigSet): Fault[] {
  const { root, lacking } = thirdPersonOf(set);
  if (!root || lacking.length === 0) return [];
  const paths = listOf(lacking.map(quote), 'and', 4);
  const message = `The character's behaviour also needs ${paths}, which Loadstone has not read. So it cannot tell that a name is missing.`;
  return [{ file: root.file, code: 'behavior-incomplete', message }];
}

function causeFor({ index }: TreeFile): string {
  return index ? 'this release of Loadstone cannot open its index' : 'only its hash was given';
}

function placeOf({ offset, line }: Damage): string {
  return line === undefined
    ? `byte ${offset} (0x${offset.toString(16).toUpperCase()})`
    : `offset ${offset}, on line ${line}`;
}
