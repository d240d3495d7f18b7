import { registerFormat } from '../core/format.ts';
import { behaviors } from './behaviors/index.ts';
import { daf } from './daf/index.ts';
import { kid, spid } from './distributors/index.ts';
import { files } from './files/index.ts';
import { jcontainers } from './jcontainers/index.ts';
import { oar } from './oar/index.ts';
import { papyrus } from './papyrus/index.ts';
import { plugins } from './plugins/index.ts';
import { subgraphs } from './subgraphs/index.ts';

/** The only list of formats. Importing it registers them. */
export const FORMATS = [
  files, //
  daf,
  jcontainers,
  plugins,
  subgraphs,
  oar,
  behaviors,
  papyrus,
  kid,
  spid,
] as const;

for (const format of FORMATS) registerFormat(format);
