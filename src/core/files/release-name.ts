const ARCHIVE = /\.(?:zip|7z|rar)$/i;
/** A download from Nexus Mods: the name, the mod's number, the version with dashes for dots, and a time in seconds. */
const FROM_NEXUS = /^(.+?)-\d+-(.+)-\d{10}$/s;
const WITH_VERSION = /^(.*?)[ _-]+v?(\d+(?:\.\d+)+[a-z]?)$/is;

/** What an archive's or a folder's name says. */
export function releaseNamedBy(fileName: string): { name: string; version: string | undefined } {
  // A browser numbers a second download of one file.
  const whole = fileName.replace(ARCHIVE, '').replace(/ ?\(\d{1,2}\)$/, '');
  const [, title = whole, dashed] = FROM_NEXUS.exec(whole) ?? [];
  const [, name = title, dotted] = WITH_VERSION.exec(title) ?? [];
  return { name, version: dotted ?? dashed?.replaceAll('-', '.').replace(/^v(?=\d)/i, '') };
}
