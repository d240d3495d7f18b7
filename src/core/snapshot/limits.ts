/** Entries in any one list of a snapshot. */
export const MAX_SNAPSHOT_LIST = 10_000;

/** Characters in an identifier or a name. */
export const MAX_SNAPSHOT_TEXT = 512;

/** Entries in an answer's `missing`, `assumptions` or `fromPlugins`. */
export const MAX_NOTES = 200;

/** Steps of calculation in one request. Only a long chain of helpers above a function that varies comes near it. */
export const MAX_STEPS = 2_000_000;

/** Putting something into words, or into an answer, costs about as much as this many steps. */
export const STEPS_PER_NOTE = 20;
