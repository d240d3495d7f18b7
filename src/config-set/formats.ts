import { dafFormats } from './daf.ts';
import { filesFormat } from './files.ts';
import type { Format } from './format.ts';
import { jcontainersFormats } from './jcontainers.ts';
import { pluginFormats } from './plugins.ts';

export const FORMATS: readonly Format[] = [filesFormat, ...dafFormats, ...jcontainersFormats, ...pluginFormats];
