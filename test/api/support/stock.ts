// A stocked registry, and a valid request for each endpoint.
import { sha256Of } from '../../../src/core/files/mod-file.ts';
import { notes, pins, publish, signUp } from '../../registry/support.ts';
import { exampleFiles } from '../../support/examples.ts';
import { DAF, uploadOf } from '../../support/files.ts';
import type { TestServer } from '../../support/server.ts';
import type { Endpoint, Input } from './endpoints.ts';

const KIT = exampleFiles(
  'quick-hands',
  'careful-reach',
  'camp-supplies',
  'service-rifle',
  'low-ready',
  'wanderer-idles',
);
const RIVALS = ['swift-draw', 'blade-flourish', 'dagger-twirl'];
const VARIABLES = `${DAF}/varData/CarefulReach/reach.json`;
const HASH = sha256Of(KIT[VARIABLES]!);

const SNAPSHOT = {
  actor: { position: { z: 0 }, scale: 1, keywords: [] },
  target: { position: { z: 20 } },
  form: { id: '0x12EB7~Skyrim.esm', type: 'WEAP', keywords: [] },
};

export type Stock = Awaited<ReturnType<typeof stock>>;

/** The account `owner` gets the mod `kit`, which has every format, and the pack `armoury`, which has conflicts. */
export async function stock(server: TestServer, details: { private?: boolean; description?: string } = {}) {
  const owner = await signUp(server, 'owner');
  await signUp(server, 'friend');
  await publish(owner, 'kit', '1', notes('first'), details);
  await publish(owner, 'kit', '2', KIT, details);
  for (const mod of RIVALS) await publish(owner, mod, '1', exampleFiles(mod), { ...details, allowErrors: true });
  await publish(owner, 'blades', '1', exampleFiles('curved-blades'), details);
  const savePack = (pack: string, mods: string[]) =>
    owner
      .put(`/packs/${pack}`)
      .send({ mods: pins(...mods), ...details })
      .expect(201);
  await savePack('armoury', RIVALS.slice(0, 1));
  await savePack('armoury', RIVALS);
  const [tie] = (await owner.get('/packs/armoury/conflicts?kind=preset-tie').expect(200)).body.items;

  /** What a required field holds, by its name. */
  const usual: Input = {
    source: { mod: 'kit' },
    mod: 'kit',
    version: '2',
    pack: 'armoury',
    revision: 2,
    account: 'owner',
    id: tie.id,
    sha256: HASH,
    hashes: [HASH],
    path: VARIABLES,
    variables: 'CarefulReach/reach',
    duration: 'reachMs',
    snapshots: [SNAPSHOT],
    document: 'SKSE/Plugins/CampSupplies/settings.json',
    race: 'ServiceRifleAdditive',
    animation: 'meshes/actors/character/animations/mt_idle.hkx',
    role: 'weapon',
    perspective: 'third',
    format: 'csv',
    reason: 'Asked for',
    note: 'On purpose',
    from: '1',
    to: '2',
  };

  let count = 0;
  const newName = () => `spare-${++count}`;
  const spareMod = async (mod = newName()) => (await publish(owner, mod, '2', notes(''), details), mod);
  const sparePack = async (pack = newName()) => (await savePack(pack, []), pack);
  const call = { call: 'JValue.readFromFile', args: [`Data/${usual.document}`], as: 'settings' };

  /** Where the usual values are not enough. A write that would spoil the stock gets something of its own to spoil. */
  const special: Record<string, () => Input | Promise<Input>> = {
    createAccount: () => ({ name: newName() }),
    revokeToken: async () => ({ id: (await owner.post('/accounts/owner/tokens').send({}).expect(201)).body.id }),
    publish: async () => ({ mod: await spareMod(), version: '3', files: uploadOf(exampleFiles('quick-hands')) }),
    createMods: () => ({
      mods: [{ mod: `owner.${newName()}`, version: '1', files: uploadOf(notes('new')), ...details }],
    }),
    updateMod: async () => ({ mod: await spareMod(), description: 'Changed' }),
    yank: async () => ({ mod: await spareMod() }),
    takeDownMod: async () => ({ mod: await spareMod() }),
    transferMod: async () => ({ mod: await spareMod(), account: 'friend' }),
    addModMaintainer: () => ({ account: 'friend' }),
    removeModMaintainer: () => ({ account: 'friend' }),
    savePack: async () => ({ pack: await sparePack(), mods: pins('swift-draw') }),
    updatePack: async () => ({ pack: await sparePack(), description: 'Changed' }),
    takeDownPack: async () => ({ pack: await sparePack() }),
    transferPack: async () => ({ pack: await sparePack(), account: 'friend' }),
    addPackMaintainer: () => ({ account: 'friend' }),
    removePackMaintainer: () => ({ account: 'friend' }),
    uses: () => ({ kind: 'graph-variable', name: 'CR_Height' }),
    validate: () => ({ mod: 'kit', files: uploadOf(notes('unsaved')) }),
    evaluateVariables: () => ({ snapshot: SNAPSHOT, trace: true }),
    simulate: () => ({ event: 5, snapshot: SNAPSHOT, trace: true }),
    conflictDryRun: () => ({ edits: [{ mod: 'dagger-twirl', remove: true }] }),
    conflictFix: () => ({ winner: 'swift-draw' }),
    addConflictFix: async () => {
      const pack = await sparePack();
      await savePack(pack, RIVALS);
      return { pack, winner: 'swift-draw' };
    },
    conflictFixArchive: () => ({ winner: 'swift-draw' }),
    solve: () => ({ path: '.kit[0].count' }),
    solveMany: () => ({ queries: [{ path: '.kit[0].item' }] }),
    solveSetters: () => ({ edits: [{ path: '.kit[0].name', as: 'string', value: 'Logs' }] }),
    jcRun: () => ({ source: usual.source, calls: [call, { call: 'JValue.count', args: [{ ref: 'settings' }] }] }),
    form: () => ({ form: 'ServiceRifle' }),
    lineMatches: () => ({ source: { mod: 'blades' }, path: 'CurvedBlades_KID.ini', line: 2, form: 'CBSabre' }),
    keywordOrigin: () => ({ source: { mod: 'blades' }, form: 'CBSabre', keyword: 'CurvedBlade' }),
    searchForms: () => ({ query: 'r' }),
  };

  async function requestFor({ name, input }: Endpoint): Promise<Input> {
    const required = Object.keys(input.shape).filter((key) => !input.shape[key].safeParse(undefined).success);
    return { ...Object.fromEntries(required.map((key) => [key, usual[key]])), ...(await special[name]?.()) };
  }
  return { owner, requestFor };
}
