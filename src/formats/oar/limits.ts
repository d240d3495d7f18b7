/** Conditions within conditions, in one file. */
export const MAX_CONDITION_DEPTH = 100;

/** Conditions in one source, counting those of a preset once for each reference that they are run on. */
export const MAX_LINKED_CONDITIONS = 2_000_000;

/** Conditions in the trees of one answer, with presets written out. */
export const MAX_SHOWN_CONDITIONS = 20_000;

/** Facts in one list of what an animation can need. */
export const MAX_LISTED_FACTS = 2000;
