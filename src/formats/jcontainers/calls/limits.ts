const MIB = 1024 * 1024;

/** Calls and waits in one run. */
export const MAX_CALLS = 100_000;
/** One wait: a year. */
export const MAX_WAIT_SECONDS = 365 * 24 * 3600;
/** Containers that are alive at one time. */
export const MAX_OBJECTS = 500_000;
/** Domains in one run, beside the plain JDB. */
export const MAX_DOMAINS = 16;
/** Values made, copied or searched, and characters read or written, in one run. */
export const MAX_RUN_WORK = 50_000_000;
/** Values that the living containers hold between them. */
export const MAX_VALUES = 5_000_000;
/** A save as it is sent, in characters. */
export const MAX_SAVE_LENGTH = 8 * MIB;
/** A save once it is unpacked, in bytes. */
export const MAX_SAVE_CONTENT = 64 * MIB;
/** Diagnostics of one code in one run. The rest are counted. */
export const MAX_NOTES_PER_CODE = 100;
/** All the Lua of one run. */
export const MAX_LUA_BYTES = 64 * MIB;
export const MAX_LUA_MS = 3000;
/** A whole run. Past it the worker is ended, which also stops Lua that is stuck inside a library function. */
export const RUN_DEADLINE_MS = 8000;
