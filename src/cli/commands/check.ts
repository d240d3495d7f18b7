import { resolve } from 'node:path';
import type { CheckReport } from '../../core/check/schemas.ts';
import { checkUpload, shortened } from '../../core/check/upload.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { countOf, listOf } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { unsavedSource } from '../../core/resolved.ts';
import type { Behavior } from '../../core/schemas.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { frameOf } from '../frames.ts';
import { annotationOf } from '../github.ts';
import { placeOf, readMod, uploadOptionsOf, type LocalMod, type Place } from '../local-mod.ts';
import { print, printJson, styled, type Line } from '../terminal.ts';
import { verdictOf } from '../verdict.ts';

export async function run(args: Arguments): Promise<number> {
  const format = args.oneOf('format', ['text', 'json', 'github']) ?? (args.has('json') ? 'json' : 'text');
  if (args.has('json') && format !== 'json') throw wrongCall('Give --json or --format, not both.');
  const place = placeOf(pathOf(args.operands[0]!));

  const check = async (): Promise<number> => {
    const mod = await readMod(place, uploadOptionsOf(args), format === 'json');
    const { files, root, installer } = mod.upload;
    if (files.length === 0 && !installer) throw new LoadstoneError('no-files', `There are no files in ${place.path}.`);
    const isAsked = (name: string): boolean => foldPath(resolve(name)) === foldPath(resolve(place.path));
    const validation = checkUpload(mod.upload, {
      behavior: await behaviorOf(args),
      modName: mod.name,
      wanted: (file) => place.kind !== 'file' || isAsked(mod.locate(file).name),
    });
    const { valid, diagnostics } = validation;
    if (format === 'json') {
      const { resolved } = unsavedSource(mod.set);
      printJson(
        { ...shortened(validation), resolved, root, installer } satisfies CheckReport,
        args.has('watch') ? 0 : 2,
      );
    } else {
      const shown = diagnostics.flatMap((diagnostic) => {
        const located = mod.locate(diagnostic);
        return format === 'github' ? annotationOf(diagnostic, located.name) : frameOf(diagnostic, located);
      });
      print([...shown, ...(format === 'text' ? notesOn(place, mod, valid) : []), ...verdictOf(validation)]);
    }
    return valid ? 0 : 1;
  };
  return args.has('watch') ? (await import('../watch.ts')).watch(place, check, format === 'json') : check();
}

async function behaviorOf(args: Arguments): Promise<Behavior | undefined> {
  const file = args.path('behavior');
  if (file === undefined) return undefined;
  const [{ readJsonInput }, { behaviorSchema }] = await Promise.all([
    import('../json-input.ts'),
    import('../../core/schemas.ts'),
  ]);
  return readJsonInput(file, behaviorSchema);
}

function notesOn({ path, kind, folder }: Place, { upload }: LocalMod, valid: boolean): Line[] {
  const { root, installer, alternatives } = upload;
  const around = /^(.*)[\\/](?:skse|f4se)(?:[\\/]plugins(?:[\\/].*)?)?$/i.exec(resolve(path))?.[1];
  if (kind === 'folder' && root === '.' && around && !valid) {
    return [
      styled(`This folder was taken for a whole mod. If it is only a part, check "${around}" instead.`, 'yellow'),
    ];
  }
  if (kind === 'file' && folder === undefined) {
    return [
      styled('This file is in no mod folder. DAF files are known by their place under SKSE/Plugins/DAF.', 'yellow'),
    ];
  }
  if (!installer) return [];
  const others = alternatives.length > 0 ? `, and ${countOf(alternatives.length, 'other choice')}` : '';
  return [`FOMOD installer: checked with ${listOf(installer.selected) || 'no options'}${others}.`];
}
