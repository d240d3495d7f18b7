import { dafFormats } from './daf/source.ts';
import { filesFormat } from './files/index.ts';
import type { Format } from '../core/format.ts';
import { jcontainersFormats } from './jcontainers/source.ts';
import { pluginFormats } from './plugins/provides.ts';

export const FORMATS: readonly Format[] = [filesFormat, ...dafFormats, ...jcontainersFormats, ...pluginFormats];
