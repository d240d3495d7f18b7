// Builds the example mods' binary files: npx tsx scripts/example-plugins.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildFallout4Plugin, buildGameArchive, buildPlugin, type EntrySpec } from '../test/support/plugin-builder.ts';
import { actor, faction, named, weapon } from '../test/support/record-fields.ts';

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

const BLADES: readonly [editorId: string, name: string, animation: number, weight: number][] = [
  ['CBSabre', 'Riders Sabre', 1, 9],
  ['CBScimitar', 'Dune Scimitar', 1, 11],
  ['CBGreatScimitar', 'Great Scimitar', 5, 19],
  ['CBPracticeSabre', 'Practice Sabre', 1, 3],
  ['CBHookKnife', 'Hook Knife', 2, 2],
  ['CBLongsword', 'Plain Longsword', 1, 12],
];

export const EXAMPLE_FILES: Readonly<Record<string, Buffer>> = {
  'curved-blades/CurvedBlades.esp': buildPlugin(
    [
      { type: 'FACT', id: 0x800, editorId: 'CBDuellists' },
      ...BLADES.map(([editorId, name, animation, weight], at) => {
        return {
          type: 'WEAP',
          id: 0x810 + at,
          editorId,
          fields: [named(name), ...weapon({ animation, weight, damage: 8 })],
        };
      }),
      {
        type: 'NPC_',
        id: 0x820,
        editorId: 'CBMaster',
        fields: [named('Blade Master'), actor({ level: 30 }), faction(0x800)],
      },
      { type: 'NPC_', id: 0x821, editorId: 'CBPupil', fields: [named('Pupil'), actor({ level: 4 }), faction(0x800)] },
    ],
    { light: true, description: 'Curved swords, and two who fight with them.' },
  ),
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
