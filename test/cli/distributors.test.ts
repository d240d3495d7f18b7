import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';

const cli = useCli();
const MOD = fileURLToPath(new URL('../../examples/mods/curved-blades', import.meta.url));
const FILE = `${MOD}/CurvedBlades_KID.ini`;
