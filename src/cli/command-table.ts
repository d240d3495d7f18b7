import type { Arguments, Flag, Syntax } from './arguments.ts';
import type { OpenOptions } from './open-options.ts';

/** What only the server's code can do. It is handed in, so that no other command loads it. */
export interface Host {
  serve(options: { examples: boolean }): Promise<unknown>;
  open(options: OpenOptions): Promise<unknown>;
  exportTo(file: string): Promise<unknown>;
  importFrom(file: string): Promise<unknown>;
  version(): Promise<string>;
}

export interface Command extends Syntax {
  readonly summary: string;
  readonly details?: readonly string[];
  readonly examples: readonly string[];
  /** Returns the exit status. */
  run(args: Arguments, host: Host): Promise<number>;
}

const json: Flag = { help: 'Print what the server would answer, as JSON' };

const codePage = {
  'code-page': {
    value: 'NUMBER',
    help: "Windows' code page, for names in other languages: 1252 unless given, 1251 for Russian",
  },
};

const upload = {
  root: { value: 'FOLDER', help: 'Which folder is Data, where there are several' },
  select: { value: 'OPTION', repeats: true, help: 'Install this FOMOD option' },
  deselect: { value: 'OPTION', repeats: true, help: 'Leave out this FOMOD option' },
  ...codePage,
};

const world = {
  snapshot: { value: 'FILE', help: 'The world, as JSON. "-" reads standard input' },
  trace: { help: 'Show each step of the calculation' },
};

const profile = {
  mo2: { value: 'INSTANCE', help: 'The Mod Organizer 2 folder that has ModOrganizer.ini' },
  profile: { value: 'NAME', help: 'By default, the one that is selected there' },
  'game-folder': { value: 'FOLDER', help: "The game's folder, if ModOrganizer.ini has it wrong" },
  ...codePage,
};

const game: Flag = { value: 'GAME', help: 'skyrim or fallout4' };

const MOD_PATH = 'PATH is a folder, or a zip, 7z or rar archive.';
const DATABASE = 'The database is the one that serve would use: DATABASE_URL, or else LOADSTONE_DATA_DIR.';
const REGISTRY = 'The registry is LOADSTONE_URL (by default http://127.0.0.1:4000), and the token is LOADSTONE_TOKEN.';

export const COMMANDS: Readonly<Record<string, Command>> = {
  open: {
    summary: 'See the health of your own modlist in your browser, and fix it there',
    details: ['Without --mo2, the page offers the Mod Organizer 2 instances that it finds, and any folder you pick.'],
    operands: [],
    flags: { ...profile, 'no-browser': { help: 'Only print the address' } },
    examples: ['open', 'open --mo2 C:\\Modding\\MO2 --profile Default'],
    run: async (args, host) => host.open((await import('./open-options.ts')).openOptionsOf(args)).then(() => 0),
  },
  check: {
    summary: 'Find what the game would refuse, ignore or misread in a mod',
    details: ['PATH is a folder, a zip, 7z or rar archive, or one file inside a mod.'],
    operands: ['PATH'],
    flags: {
      watch: { help: 'Check again whenever a file changes' },
      format: { value: 'FORMAT', help: 'text, json, or github for annotations in GitHub Actions' },
      behavior: { value: 'FILE', help: "The behaviour's animation events and graph variables, as JSON" },
      ...upload,
      json,
    },
    examples: ['check MyMod.zip', 'check "C:\\Modding\\My Mod" --watch', 'check . --format github'],
    run: async (args) => (await import('./commands/check.ts')).run(args),
  },
  eval: {
    summary: 'Work out what a variable file writes, and how long an animation lasts',
    details: [`${MOD_PATH} VARIABLES is the file's folder and name under varData.`],
    operands: ['PATH', 'VARIABLES'],
    flags: { duration: { value: 'NAME', help: 'The definition that gives the duration' }, ...world, ...upload, json },
    examples: ['eval MyMod MyMod/take --duration durationMs --snapshot world.json'],
    run: async (args) => (await import('./commands/eval.ts')).run(args),
  },
  simulate: {
    summary: 'See which preset plays on an event, and why the others do not',
    details: [MOD_PATH],
    operands: ['PATH'],
    flags: {
      event: { value: 'EVENT', help: 'Its number or name, such as 5 or ItemPickup' },
      'custom-event': { value: 'NAME', help: 'A custom event, in place of --event' },
      ...world,
      ...upload,
      json,
    },
    examples: ['simulate MyMod --event 5 --snapshot world.json'],
    run: async (args) => (await import('./commands/simulate.ts')).run(args),
  },
  resolve: {
    summary: 'See which OAR or DAR submod plays in place of an animation, and why the others do not',
    details: [`${MOD_PATH} With --mo2, leave it out. ANIMATION is the original's path, from meshes.`],
    operands: ['[PATH]', '[ANIMATION]'],
    flags: {
      ...world,
      trace: { help: "Show each submod's conditions, and their results" },
      list: { help: 'List the animations that are replaced. ANIMATION may then be words to search for' },
      facts: { help: 'Print a snapshot of the facts that the animation can need, to fill in' },
      ...upload,
      ...profile,
      json,
    },
    examples: [
      'resolve MyMod meshes/actors/character/animations/mt_idle.hkx --snapshot world.json',
      'resolve --mo2 C:\\Modding\\MO2 --list idle',
    ],
    run: async (args) => (await import('./commands/resolve.ts')).run(args),
  },
  solve: {
    summary: 'Read a value from a JContainers document, as a script would',
    operands: ['FILE', 'JSON_PATH'],
    flags: {
      as: { value: 'TYPE', help: 'int, float, string, form, object or any' },
      default: { value: 'VALUE', help: 'What a path that reaches nothing gives' },
      json,
    },
    examples: ['solve config.json ".presets[0].speed" --as float'],
    run: async (args) => (await import('./commands/solve.ts')).run(args),
  },
  run: {
    summary: "Run a function of a mod's Papyrus script, with JContainers and a virtual clock",
    details: [
      `${MOD_PATH} FUNCTION is Script.Function, or Script.Event.`,
      'An ARGUMENT is a number, True, False, None, a text, a form such as 0x14~Skyrim.esm, or a list such as [1,2].',
    ],
    operands: ['PATH', 'FUNCTION', '[ARGUMENT...]'],
    flags: {
      native: {
        value: 'CALL=VALUE',
        repeats: true,
        help: 'The next result of a function that only the game can answer',
      },
      first: { value: 'FUNCTION', repeats: true, help: 'Run this before, such as MyScript.OnInit' },
      wait: { value: 'SECONDS', help: 'Let this much time pass before the function' },
      load: { value: 'FILE', help: 'Start from this save' },
      save: { value: 'FILE', help: "Write the containers and the scripts' variables to this file" },
      trace: { help: 'Show each assignment, condition and call' },
      ...upload,
      json,
    },
    examples: [
      'run MyMod MyQuest.Price 3 --native Actor.GetLevel=12',
      'run MyMod MyQuest.Report --first MyQuest.OnInit --wait 15 --trace',
    ],
    run: async (args) => (await import('./commands/run.ts')).run(args),
  },
  matches: {
    summary: 'List the records that a KID or SPID line matches, or say why one does not',
    details: [
      "LINE is a line's number in FILE, or a whole line to try. PATH is another mod, or the game's Data folder.",
    ],
    operands: ['FILE', 'LINE', '[PATH...]'],
    flags: {
      form: { value: 'FORM', help: 'Explain this record, by its EditorID or FormID' },
      ...profile,
      plugins: { value: 'FILE', help: 'A plugins.txt, which gives the load order' },
      limit: { value: 'COUNT', help: 'How many to list: 50 unless given' },
      cursor: { value: 'CURSOR', help: "Go on from an earlier answer's nextCursor" },
      json,
    },
    examples: ['matches MyMod/MyMod_KID.ini 3', 'matches MyMod_KID.ini 3 --form IronSword --mo2 C:\\Modlist'],
    run: async (args) => (await import('./commands/matches.ts')).run(args),
  },
  why: {
    summary: 'Say why an item or NPC has a keyword, or lacks it',
    details: ['Give mods in their order, or one merged Data folder, or --mo2.'],
    operands: ['FORM', 'KEYWORD', '[PATH...]'],
    flags: { ...profile, plugins: { value: 'FILE', help: 'A plugins.txt, which gives the load order' }, json },
    examples: ['why IronSword CurvedBlade --mo2 C:\\Modlist'],
    run: async (args) => (await import('./commands/why.ts')).run(args),
  },
  conflicts: {
    summary: 'List the conflicts between mods, and write a fix',
    details: ["Give mods in their order, so that the last one's files win; or one merged Data folder; or --mo2."],
    operands: ['[PATH...]'],
    flags: {
      ...profile,
      plugins: { value: 'FILE', help: 'A plugins.txt, which gives the load order' },
      kind: { value: 'KIND', help: 'Only this kind, such as preset-tie or preset-override' },
      severity: { value: 'SEVERITY', help: 'Only error, warning or info' },
      certainty: { value: 'CERTAINTY', help: 'Only certain, possible or undecided' },
      mod: { value: 'NAME', help: 'Only findings in which this mod takes part' },
      limit: { value: 'COUNT', help: 'How many to list: 50, or 1000 with --json' },
      cursor: { value: 'CURSOR', help: "Go on from an earlier answer's nextCursor" },
      format: { value: 'FORMAT', help: 'text, json, markdown or csv' },
      fix: { value: 'ID', help: 'Make an override mod that settles this finding' },
      winner: { value: 'PRESET', help: 'With --fix: who should win, by number, mod or path' },
      out: { value: 'PATH', help: 'With --fix: write the mod to this folder or .zip' },
      install: { help: 'With --fix and --mo2: add the mod to the profile. Refused while Mod Organizer runs' },
      json,
    },
    examples: [
      'conflicts FirstMod SecondMod.zip',
      'conflicts --mo2 C:\\Modding\\MO2 --profile Default',
      'conflicts --mo2 C:\\Modding\\MO2 --fix ID --winner "Quick Pickup" --install',
      'conflicts "C:\\Games\\Skyrim Special Edition\\Data" --plugins plugins.txt',
    ],
    run: async (args) => (await import('./commands/conflicts.ts')).run(args),
  },
  publish: {
    summary: 'Publish a version of a mod to a registry',
    details: [MOD_PATH, REGISTRY],
    operands: ['PATH'],
    flags: {
      mod: { value: 'SLUG', help: "The mod's name in the registry" },
      version: { value: 'VERSION', help: 'Such as 1.2b. A version never changes' },
      requires: { value: 'SLUG[@VERSION]', repeats: true, help: 'A mod whose files lie beneath this patch' },
      'allow-errors': { help: 'Publish it even if it has errors' },
      private: { help: 'Show the mod only to its maintainers' },
      game,
      description: { value: 'TEXT', help: 'What the mod does' },
      author: { value: 'NAME', help: 'Who made it' },
      ...upload,
      json,
    },
    examples: ['publish MyMod.zip --mod my-mod --version 1.0 --game skyrim'],
    run: async (args) => (await import('./commands/publish.ts')).run(args),
  },
  pull: {
    summary: "Download a mod's configs from a registry",
    details: ['Assets and plugins are only indexed there, and cannot be pulled.', REGISTRY],
    operands: ['SLUG[@VERSION]'],
    flags: {
      version: { value: 'VERSION', help: 'By default, the one published last' },
      out: { value: 'PATH', help: 'A folder, or a .zip. By default, a folder named after the mod' },
      force: { help: 'Replace files that are there and differ' },
      json,
    },
    examples: ['pull my-mod', 'pull my-mod@1.0 --out MyMod.zip'],
    run: async (args) => (await import('./commands/pull.ts')).run(args),
  },
  'pack import': {
    summary: 'Put a Mod Organizer 2 profile into a registry, as a private pack',
    details: ['Each mod becomes a private mod under your own slugs. Only what is new is uploaded.', REGISTRY],
    operands: ['[INSTANCE]'],
    flags: {
      ...profile,
      pack: { value: 'SLUG', help: "By default, your account's name and the profile's" },
      game,
      assets: { help: 'Record the hash of every asset too, and index game archives. This reads every file' },
      json,
    },
    examples: ['pack import --mo2 C:\\Modding\\MO2 --profile Default'],
    run: async (args) => (await import('./commands/pack-import.ts')).run(args),
  },
  token: {
    summary: "List, create or revoke an account's tokens",
    details: ['ACTION is list (the default), create, or revoke with the ID that list shows.', REGISTRY],
    operands: ['[ACTION]', '[ID]'],
    flags: {
      account: { value: 'NAME', help: 'By default your own. The administrator may name any' },
      label: { value: 'TEXT', help: 'With create: what the token is for' },
      'new-account': { value: 'NAME', help: 'With create: make this account, and print its first token' },
      json,
    },
    examples: ['token create --label ci', 'token create --new-account curator', 'token revoke 7'],
    run: async (args) => (await import('./commands/token.ts')).run(args),
  },
  serve: {
    summary: 'Run the registry, its API and its web page',
    details: ['It reads HOST, PORT, DATABASE_URL, LOADSTONE_DATA_DIR, LOADSTONE_ADMIN_TOKEN and LOADSTONE_RATE_LIMIT.'],
    operands: [],
    flags: { examples: { help: 'Put the example mods into an empty registry' } },
    examples: ['serve --examples'],
    run: (args, host) => host.serve({ examples: args.has('examples') }).then(() => 0),
  },
  export: {
    summary: 'Write a whole registry to one file, as a backup or to move it',
    details: [DATABASE],
    operands: ['FILE'],
    flags: {},
    examples: ['export registry.backup'],
    run: (args, host) => host.exportTo(args.operands[0]!).then(() => 0),
  },
  import: {
    summary: 'Fill an empty registry from an export',
    details: [DATABASE],
    operands: ['FILE'],
    flags: {},
    examples: ['import registry.backup'],
    run: (args, host) => host.importFrom(args.operands[0]!).then(() => 0),
  },
};
