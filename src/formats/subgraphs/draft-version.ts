/** The version of the JSON form of subgraph data. */
export const DRAFT_VERSION = 1;
