import { countOf, listOf } from '../../core/diagnostics/wording.ts';
import { listFolder, readFiles } from '../../core/files/folder.ts';
import { Intake } from '../../core/files/intake.ts';
import { layOut } from '../../core/files/lay-out.ts';
import type { Publication } from '../../registry/mods/schemas.ts';
import { pinOf, SLUG, slugWordsOf } from '../../registry/names.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { Client } from '../client.ts';
import { withFrames } from '../failure.ts';
import { frameOf } from '../frames.ts';
import { localModOf, placeOf, uploadOptionsOf, type LocalMod } from '../local-mod.ts';
import { sendArchive, sendFolder } from '../send-version.ts';
import { print, printJson, progress, styled, warn } from '../terminal.ts';
import { verdictOf } from '../verdict.ts';

export async function run(args: Arguments): Promise<number> {
  const options = uploadOptionsOf(args);
  const destination = {
    mod: args.required('mod'),
    version: args.required('version'),
    allowErrors: args.has('allow-errors'),
    fields: {
      ...options,
      requires: args.has('requires') ? args.all('requires').map(pinOf) : undefined,
      private: args.has('private') || undefined,
      game: args.oneOf('game', ['skyrim', 'fallout4']),
      description: args.text('description'),
      author: args.text('author'),
    },
  };
  if (!SLUG.test(destination.mod)) {
    const example = slugWordsOf(destination.mod) || 'my-mod';
    throw wrongCall(`--mod takes lower-case letters, digits, "-" and "_", such as --mod ${example}`);
  }
  const place = placeOf(pathOf(args.operands[0]!));
  if (place.kind === 'file') throw wrongCall(`${place.path} is one file. Publish its mod's folder, or an archive.`);
  const client = new Client();
  client.requireToken();

  let locate: LocalMod['locate'] = ({ path, origin }) => ({ name: origin ?? path });
  let send = (): Promise<Publication> => sendArchive(client, destination, place.path);
  if (place.kind === 'folder') {
    const intake = new Intake();
    readFiles(place.path, visibleFiles(place.path), intake, (file) => {
      progress(`Reading ${file}`);
      return true;
    });
    ({ locate } = localModOf(place, await layOut(intake.files, options)));
    send = () => sendFolder(client, destination, place.path, intake.files);
  }
  const publication = await withFrames(locate, send);

  const { mod, version, created, files, diagnostics, installer, droppedRequires } = publication;
  if (droppedRequires) {
    const flags = droppedRequires.map((pin) => `--requires ${pin.mod}@${pin.version}`).join(' ');
    warn(
      `This version requires nothing, unlike the one before it. If it is still a patch, publish a new one with ${flags}`,
    );
  }
  if (args.has('json')) printJson(publication);
  else {
    print([
      ...diagnostics.flatMap((diagnostic) => frameOf(diagnostic, locate(diagnostic))),
      ...(installer ? [`FOMOD installer: installed with ${listOf(installer.selected) || 'no options'}.`] : []),
      // An older registry does not say what it checked.
      ...('coverage' in publication ? verdictOf(publication) : []),
      [
        styled(created ? 'Published' : 'Already published:', 'green', 'bold'),
        ` ${mod} ${version} (${countOf(files.length, 'file')}) at ${client.url}.`,
      ],
    ]);
  }
  return 0;
}

/** No part of the mod: what Mod Organizer hides, and its notes, which hold paths of the user's disk. */
const NOT_FOR_OTHERS = /\.mohidden\/?$|^meta\.ini$/i;

function visibleFiles(folder: string): string[] {
  const hidden: string[] = [];
  const paths = listFolder(folder, (path) => !NOT_FOR_OTHERS.test(path) || !hidden.push(path));
  if (hidden.length > 0) warn(`Left out, as no part of the mod: ${listOf(hidden)}.`);
  return paths;
}
