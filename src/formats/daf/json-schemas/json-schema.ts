/** Draft 7, which VS Code supports in full, with its `enumDescriptions` and `patternErrorMessage`. */
export interface JsonSchema {
  readonly [keyword: string]: unknown;
}

export const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

/** A choice among values, each with the text that an editor shows beside it. */
export function choiceOf(choices: readonly (readonly [value: string | number, description: string])[]): JsonSchema {
  return { enum: choices.map(([value]) => value), enumDescriptions: choices.map(([, description]) => description) };
}
