import fc from 'fast-check';
import '../../src/formats/index.ts';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });
