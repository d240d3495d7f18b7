const MB = 1024 * 1024;

export const MAX_PLUGIN_RECORDS = 4_000_000;
/** Of one record, as stored and once inflated. */
export const MAX_RECORD_BYTES = 64 * MB;
/** A plugin's compressed records may inflate to this, plus `MAX_INFLATION_RATIO` times its own size. */
export const INFLATION_ALLOWANCE = 256 * MB;
export const MAX_INFLATION_RATIO = 32;
/** Of what is kept of one plugin. */
export const MAX_INDEX_BYTES = 128 * MB;
/** Of the part of that which describes races and perks. */
export const MAX_DOCUMENT_BYTES = 16 * MB;
/** Of the names, models and traits kept beside that. Later records go without, so filters on them stay undecided. */
export const MAX_DETAIL_BYTES = 32 * MB;
/** Subgraph fields of one race, or conditions of one perk. */
export const MAX_LISTED_FIELDS = 200_000;
export const MAX_RECORD_KEYWORDS = 65_536;
export const MAX_GROUP_DEPTH = 1_000_000;
export const MAX_RECORD_TYPES = 4096;
/** A FormID has one byte to name its master. */
export const MAX_MASTERS = 255;
/** A longer EditorID, path or description is cut to this. */
export const MAX_TEXT_BYTES = 4096;
export const MAX_ARCHIVE_NAME_BYTES = 64 * MB;
