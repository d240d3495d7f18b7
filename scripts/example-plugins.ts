// Builds the Fallout 4 example mods' binary files: npx tsx scripts/example-plugins.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildFallout4Plugin, buildGameArchive, type EntrySpec } from '../test/support/plugin-builder.ts';

export const EXAMPLE_MODS = new URL('../examples/mods/', import.meta.url);

const HUMAN_TEMPLATE = '0x166729~Fallout4.esm';
const RIFLE = 'Actors\\Character\\Animations\\Weapon\\ServiceRifle';
const STAND_IN = Buffer.from('A stand-in: Loadstone only needs the name of this file.\n');

/** Two mods that were made apart, and each animate the scoped rifle. */
function scopedAnimations(name: string, description: string): Buffer {
  const entry: EntrySpec = {
    target: ['0x800~ServiceRifle.esp', '0x801~ServiceRifle.esp'],
    paths: [`${RIFLE}\\${name}`, RIFLE],
  };
  return buildFallout4Plugin(
    [{ type: 'RACE', id: 0x800, editorId: `${name}Additive`, addsTo: HUMAN_TEMPLATE, entries: [entry] }],
    { masters: ['Fallout4.esm', 'ServiceRifle.esp'], light: true, description },
  );
}

export const EXAMPLE_FILES: Readonly<Record<string, Buffer>> = {
  'service-rifle/ServiceRifle.esp': buildFallout4Plugin(
    [
      { type: 'KYWD', id: 0x800, editorId: 'AnimsServiceRifle' },
      { type: 'KYWD', id: 0x801, editorId: 'ServiceRifleScoped' },
      { type: 'WEAP', id: 0x802, editorId: 'ServiceRifle', keywords: [0x800] },
      { type: 'WEAP', id: 0x803, editorId: 'ServiceRifleMarksman', keywords: [0x800, 0x801] },
      {
        type: 'RACE',
        id: 0x804,
        editorId: 'ServiceRifleAdditive',
        addsTo: HUMAN_TEMPLATE,
        entries: [
          { target: [0x800], paths: [`${RIFLE}\\Player`, RIFLE] },
          {
            perspective: 'first',
            target: [0x800],
            behavior: 'Actors\\Character\\_1stPerson\\Behaviors\\GunBehavior.hkx',
            paths: ['Actors\\Character\\_1stPerson\\Animations\\ServiceRifle'],
          },
        ],
      },
    ],
    { description: 'A rifle with animations of its own.' },
  ),
  'service-rifle/ServiceRifle - Main.ba2': buildGameArchive([
    `Meshes\\${RIFLE}\\WPNReload.hkx`,
    `Meshes\\${RIFLE}\\WPNIdleReady.hkx`,
    'Meshes\\Actors\\Character\\_1stPerson\\Animations\\ServiceRifle\\WPNReload.hkx',
    'Meshes\\AnimTextData\\AnimationFileData\\ServiceRifle.txt',
  ]),
  'low-ready/LowReady.esp': scopedAnimations('LowReady', 'Carries the scoped Service Rifle low.'),
  'low-ready/Meshes/Actors/Character/Animations/Weapon/ServiceRifle/LowReady/WPNIdleReady.hkx': STAND_IN,
  'low-ready/Meshes/AnimTextData/AnimationFileData/LowReady.txt': STAND_IN,
  'veteran-reloads/VeteranReloads.esp': scopedAnimations('Veteran', 'Reloads the scoped Service Rifle faster.'),
  'veteran-reloads/Meshes/Actors/Character/Animations/Weapon/ServiceRifle/Veteran/WPNReload.hkx': STAND_IN,
  'veteran-reloads/Meshes/AnimTextData/AnimationFileData/Veteran.txt': STAND_IN,
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, bytes] of Object.entries(EXAMPLE_FILES)) {
    const file = new URL(path, EXAMPLE_MODS);
    mkdirSync(new URL('.', file), { recursive: true });
    writeFileSync(file, bytes);
  }
}
