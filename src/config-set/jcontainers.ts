import type { Format } from './format.ts';

export const jcontainersFormats: readonly Format[] = [];
