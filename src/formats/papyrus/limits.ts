/** A script that is read. The largest real ones have a few hundred kilobytes. */
export const MAX_SCRIPT_BYTES = 2 * 1024 * 1024;
/** Blocks, brackets, casts and members inside one another. */
export const MAX_NESTING = 200;
/** A run handles a name at each use, and counts that as one step. */
export const MAX_NAME_LENGTH = 1000;

/** Operations of a run's scripts: reading a variable, adding, jumping. */
export const MAX_STEPS = 30_000_000;
/** Calls of Utility.Wait. */
export const MAX_WAITS = 100_000;
/** Functions that have started and not yet returned. */
export const MAX_CALL_DEPTH = 10_000;
/** The variables of those functions. */
export const MAX_LOCALS = 2_000_000;
/** A string that a script joins, in characters. */
export const MAX_STRING_LENGTH = 1_000_000;
export const MAX_ARRAY_LENGTH = 1_000_000;
/** Entries of an answer's `trace`. */
export const MAX_TRACE_STEPS = 5000;
/** Entries of an answer's `log`. */
export const MAX_LOG_LINES = 1000;
