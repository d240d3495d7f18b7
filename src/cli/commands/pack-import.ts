import { countOf, listOf, quote } from '../../core/diagnostics/wording.ts';
import { claimOn } from '../../core/files/claims.ts';
import { withCodePage } from '../../core/files/code-pages.ts';
import { findIn, readTextFile } from '../../core/files/folder.ts';
import { isTextPath } from '../../core/files/kinds.ts';
import { digestOf } from '../../core/files/digest.ts';
import type { ModFile } from '../../core/files/mod-file.ts';
import { isGameArchive, needOf } from '../../core/files/needs.ts';
import { hasAssetExtension } from '../../core/files/paths.ts';
import { gameDataOf, readInstalled, type Need } from '../../core/files/profiles/installed.ts';
import type { ProfileMod } from '../../core/files/profiles/mod-organizer.ts';
import { whatLoads } from '../../core/files/profiles/plugin-list.ts';
import { parseQtIni } from '../../core/files/profiles/qt-ini.ts';
import { isImpliedPlugin, isLoadablePlugin } from '../../core/forms/load-order.ts';
import type { Account } from '../../registry/accounts/schemas.ts';
import { MAX_SLUG_LENGTH, namespaceOf, SLUG } from '../../registry/names.ts';
import type { Revision, SavedPack } from '../../registry/packs/schemas.ts';
import type { Pack } from '../../registry/projects/schemas.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { Client, jsonBody, route } from '../client.ts';
import { HASH_LENGTH, ImportSender, slugOf } from '../import-sender.ts';
import { codePageOf } from '../local-mod.ts';
import { profileOf } from '../local-pack.ts';
import { print, printJson, progress, styled, warn } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const instance = args.path('mo2') ?? (args.operands[0] && pathOf(args.operands[0]));
  if (!instance) throw wrongCall('Name the Mod Organizer 2 folder: --mo2 INSTANCE');
  const client = new Client();
  client.requireToken();
  const profile = profileOf(instance, args);
  const game = args.oneOf('game', ['skyrim', 'fallout4']) ?? gameOf(profile.gameName ?? '');
  const account = (await client.json<Account>('GET /me')).name;
  const pack = packOf(account, args.text('pack'), profile.name);
  const existing = await client.find<Pack>(route`GET /packs/${pack}`);
  if (existing?.private === false) {
    throw wrongCall(`The pack ${quote(pack)} is public, and an import is private. Name another with --pack.`);
  }

  const withAssets = args.has('assets');
  const need = (path: string): Need | undefined => needForImport(path, withAssets);
  const codePage = codePageOf(args);
  const present: string[] = [];
  const sender = await ImportSender.connect(client, account, { private: true, game, root: '.', codePage });
  for (const [index, installed] of profile.mods.entries()) {
    const { name, folder } = installed;
    const label = `${index + 1} of ${profile.mods.length}, ${name}`;
    await sender.add(name, () => {
      const files = readInstalled(installed, need, (path) => progress(`Reading ${label}: ${path}`));
      if (files.length === 0) return undefined;
      present.push(...files.map(({ path }) => path).filter(isLoadablePlugin));
      progress(`Uploading ${label}`);
      return { folder, files, version: versionOf(installed, files, codePage) };
    });
  }
  const { mods, uploaded, takenDown } = await sender.finish();

  const loading = whatLoads({ ticked: profile.plugins, present, gameData: gameDataOf(profile), codePage }, warn);
  const plugins = loading?.guessed ? undefined : loading?.filter((plugin) => !isImpliedPlugin(plugin));
  const saved = await client.json<SavedPack>(
    route`PUT /packs/${pack}`,
    jsonBody({ mods, plugins, private: true, game }),
  );
  const empty = profile.mods.length - mods.length - takenDown.length;
  if (takenDown.length > 0) warn(`Left out, as the administrator took it down: ${listOf(takenDown)}.`);
  if (existing && saved.created) await warnOfDropped(client, existing, account);
  if (args.has('json')) printJson({ ...saved, mods, uploaded, ...(takenDown.length > 0 && { takenDown }) });
  else {
    print([
      `${countOf(mods.length, 'mod')}: ${uploaded} new or changed, ${mods.length - uploaded} already there.`,
      ...(empty > 0 ? [`Left out: ${countOf(empty, 'folder')} with no config, plugin or animation.`] : []),
      [
        styled(saved.created ? 'Saved' : 'Unchanged:', 'green', 'bold'),
        ` revision ${saved.revision} of the private pack ${pack} at ${client.url}.`,
      ],
    ]);
  }
  return 0;
}

/** A stored version has a hash for every file, so even one that is claimed by its path is read. */
function needForImport(path: string, withAssets: boolean): Need | undefined {
  const claim = claimOn(path);
  if (!claim || isGameArchive(path))
    return withAssets || (!hasAssetExtension(path) && isTextPath(path)) ? 'bytes' : undefined;
  // A profile has gigabytes of animations, and its conflicts rest on their paths.
  return claim === 'index' && needOf(path) === 'path' ? 'hash' : 'bytes';
}

/** What no import can have put in the pack, such as a fix. An import's own mods go when they leave the profile. */
async function warnOfDropped(client: Client, { slug, latestRevision }: Pack, account: string): Promise<void> {
  const { mods } = await client.json<Revision>(route`GET /packs/${slug}/revisions/${String(latestRevision)}`);
  const dropped = mods.map(({ mod }) => mod).filter((mod) => namespaceOf(mod) !== account);
  if (dropped.length === 0) return;
  warn(
    `Not in the profile, so no longer in the pack: ${listOf(dropped)}. Revision ${latestRevision} has the old list.`,
  );
}

/** A name such as "My List" is made into a slug now: the registry would refuse it only after every upload. */
function packOf(account: string, asked: string | undefined, profile: string): string {
  if (asked === undefined) return slugOf(account, profile, false);
  const name = asked.startsWith(`${account}.`) ? asked.slice(account.length + 1) : asked;
  const slug = `${account}.${name}`;
  return SLUG.test(slug) && slug.length <= MAX_SLUG_LENGTH ? slug : slugOf(account, name, false);
}

/** The author's version, and a hash: the curator may have edited the files, or chosen other options. */
function versionOf({ folder }: ProfileMod, files: readonly ModFile[], codePage: number | undefined): string {
  const notes = findIn(folder, 'meta.ini');
  const written = notes && parseQtIni(readTextFile(notes)).get('general/version');
  // A version never changes, so the same plugins in another code page need another.
  const recoded = withCodePage(files, codePage).some((file) => file.codePage);
  const hash = `${digestOf(files).slice(-HASH_LENGTH)}${recoded ? `-cp${codePage}` : ''}`;
  return written && /^[\w.-]{1,32}$/.test(written) ? `${written}-${hash}` : hash;
}

function gameOf(gameName: string): 'skyrim' | 'fallout4' | undefined {
  return /skyrim|enderal/i.test(gameName) ? 'skyrim' : /fallout 4/i.test(gameName) ? 'fallout4' : undefined;
}
