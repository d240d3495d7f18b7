/** The bytes that a variable file holds once it is compiled and has run: for each of its own, and whatever its size. */
export const COMPILED_GROWTH = 80;
export const COMPILED_OVERHEAD = 16 * 1024;
