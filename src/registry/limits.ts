const MIB = 1024 * 1024;

/** A longer list has no `total`, unless its length is known anyway. */
export const MAX_COUNTED_ITEMS = 1000;
export const MAX_DESCRIPTION_LENGTH = 4000;
/** A review's note, a revision's note, and the reason for a yank or a takedown. */
export const MAX_NOTE_LENGTH = 2000;
export const MAX_TOKENS = 100;
export const MAX_MAINTAINERS = 50;
/** Versions beneath one patch, counting those that its requirements require. */
export const MAX_REQUIRES = 100;
/** Mods that one request creates. Each takes a lock, and Postgres has room for a few thousand. */
export const MAX_NEW_MODS = 100;
export const MAX_PACK_MODS = 5000;
export const MAX_PACK_PLUGINS = 10_000;
/** Files of all the mods in one pack, or beneath one patch. */
export const MAX_SOURCE_FILES = 1_000_000;
/** Their text and indexes, which are held in memory. */
export const MAX_SOURCE_BYTES = 512 * MIB;
export const MAX_REVIEWS = 20_000;
/** Hashes in one question about which content is already there. */
export const MAX_HASHES = 10_000;
/** What the nested fields of one GraphQL request may load in all, counting each page at its `limit`. */
export const MAX_NESTED_ITEMS = 50_000;
