/** Names that start with a dot, and what macOS, Windows and Vortex leave in folders. */
const JUNK = /(^|\/)(\.|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini|__folder_managed_by_vortex)$)/i;

/** Whether a file or folder is no part of a mod. The path has forward slashes, and no `.` parts. */
export function isJunk(path: string): boolean {
  return JUNK.test(path);
}
