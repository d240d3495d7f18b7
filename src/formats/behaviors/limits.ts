const MIB = 1024 * 1024;

/** Of one `.hkx`, as stored and once inflated. The game's largest graph has about 1 MiB. */
export const MAX_HAVOK_BYTES = 64 * MIB;
/** The objects, pointers and array items that are read of one `.hkx`. */
export const MAX_HAVOK_ITEMS = 2_000_000;
/** Of a Havok XML file or a patch, whose elements are all held in memory. */
export const MAX_XML_BYTES = 16 * MIB;
export const MAX_XML_DEPTH = 64;
export const MAX_ARCHIVE_FILES = 1_000_000;
export const MAX_ARCHIVE_TABLE_BYTES = 64 * MIB;
/** All the graphs of one archive, once inflated. */
export const MAX_ARCHIVE_GRAPH_BYTES = 512 * MIB;
/** Of what is kept of one file. */
export const MAX_BEHAVIOR_INDEX_BYTES = 32 * MIB;
