import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { countOf, quote } from '../../core/diagnostics/wording.ts';
import { readZip } from '../../core/files/archives/zip.ts';
import { Intake } from '../../core/files/intake.ts';
import { isJunk } from '../../core/files/junk.ts';
import { digestOf } from '../../core/files/digest.ts';
import type { VersionFile } from '../../core/files/schemas.ts';
import { writeFiles } from '../../core/files/write-files.ts';
import { pinOf } from '../../registry/names.ts';
import type { Mod } from '../../registry/projects/schemas.ts';
import type { Arguments } from '../arguments.ts';
import { Client, route } from '../client.ts';
import { print, printJson, progress, styled } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const client = new Client();
  const { mod, version: pinned = args.text('version') } = pinOf(args.operands[0]!);
  const version = pinned ?? (await client.json<Mod>(route`GET /mods/${mod}`)).latestVersion;
  if (version === null) {
    throw new LoadstoneError(
      'version-not-found',
      `Every version of ${quote(mod)} is yanked. Name one to pull it anyway.`,
    );
  }
  const versionRoute = route`GET /mods/${mod}/versions/${version}`;
  const files = await client.all<VersionFile>(`${versionRoute}/files`);
  // A version that was published with dot files still lists them.
  const stored = files.filter(({ kind, path }) => kind === 'stored' && !isJunk(path));

  progress(`Downloading ${mod} ${version}`);
  const intake = new Intake();
  if (stored.length > 0) await readZip(await client.bytes(`${versionRoute}/configs.zip`), intake);
  if (digestOf(intake.files) !== digestOf(stored)) {
    throw new LoadstoneError('input-unreadable', 'The download does not match the hashes that the registry lists.');
  }
  const pulled = intake.files.flatMap(({ path, bytes }) => (bytes ? { path, bytes } : []));
  const target = args.path('out') ?? mod;
  await writeFiles(target, pulled, args.has('force') ? null : 'Add --force to replace it.');

  const left = files.filter(({ kind }) => kind !== 'stored').length;
  if (args.has('json')) printJson({ mod, version, files });
  else {
    print([
      [styled('Pulled', 'green', 'bold'), ` ${mod} ${version} (${countOf(stored.length, 'file')}) into ${target}.`],
      ...(left > 0
        ? [`Left out: ${countOf(left, 'asset or plugin', 'assets or plugins')}, which a registry does not keep.`]
        : []),
    ]);
  }
  return 0;
}
