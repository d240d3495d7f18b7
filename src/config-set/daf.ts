import type { Format } from './format.ts';

export const dafFormats: readonly Format[] = [];
