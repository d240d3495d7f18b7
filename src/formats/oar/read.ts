// Reads each folder as OAR does, up to where forms in conditions are looked up.
import { catalogOf } from '../../core/catalog.ts';
import { haveSameItems, perSetInSteps, type ConfigSet } from '../../core/config-set.ts';
import { WHOLE_FILE, type Span } from '../../core/diagnostics/positions.ts';
import type { Rule } from '../../core/diagnostics/rule.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { hasBytes, type StoredFile, type TreeFile } from '../../core/files/tree.ts';
import type { WrittenForm } from './conditions/arguments.ts';
import type { Condition } from './conditions/condition.ts';
import { resolveForm, type FormContext } from './conditions/forms.ts';
import { conditionNamed } from './conditions/names.ts';
import { readHex } from './documents/components.ts';
import { readReplacedConfig, type Document } from './documents/config.ts';
import { readConditionsText } from './documents/dar-conditions.ts';
import { unavailable } from './documents/json-conditions.ts';
import { readModConfig, readModUserConfig, type ModDocument } from './documents/mod.ts';
import { readSubmodConfig, readSubmodUserConfig, type SubmodDocument } from './documents/submod.ts';
import { folderOf, layoutOf, nameOf, roleOf, type SubmodFolder } from './layout.ts';
import type { DroppedSubmod, SubmodPlace } from './model.ts';
import { overriddenAnimations, ownAnimations, type Animations } from './replacements.ts';
import { RULES } from './rules.ts';

type Cause = DroppedSubmod['cause'];

type ConfigFiles = readonly [config: TreeFile | undefined, user: TreeFile | undefined];

export interface Read<Content extends Document> {
  readonly file: StoredFile;
  readonly document: Content;
}

/** A mod's or a submod's own files. */
interface Configs<Content extends Document> {
  /** The one that decides. */
  readonly deciding?: Read<Content>;
  /** A `config.json` that gives only the name. */
  readonly replaced?: Read<Document & { readonly name: string }>;
  /** Why they do not load. */
  readonly cause?: Cause;
}

export interface ReadMod extends Configs<ModDocument> {
  readonly folder: string;
  readonly files: ConfigFiles;
  readonly name: string;
}

/** A fault that keeps a submod from loading, and that is no fault of one file's content. */
export interface FolderFault {
  readonly rule: Rule;
  readonly span: Span;
  readonly message: string;
  readonly hint?: string;
}

export interface ReadSubmod extends Configs<SubmodDocument> {
  readonly place: SubmodPlace;
  readonly folder: SubmodFolder;
  /** Undefined in DAR, and where the mod has no config at all. */
  readonly parent: ReadMod | undefined;
  readonly name: string;
  readonly priority: number;
  readonly conditions: readonly Condition[];
  readonly animations: Animations | undefined;
  /** They are reported at `place`. */
  readonly faults: readonly FolderFault[];
}

export interface ReadSource {
  /** By folder in lower case. */
  readonly mods: ReadonlyMap<string, ReadMod>;
  /** Every folder that has a deciding file, or needs none. Those without a `cause` load. */
  readonly submods: readonly ReadSubmod[];
  /** The other folders. */
  readonly undecided: readonly SubmodFolder[];
  readonly forms: FormContext;
}

/** A mod or submod that reads as it did in the earlier set is the same object. */
export const readSource = perSetInSteps<ReadSource>(function* (set, earlier) {
  const { folders, shallow } = yield* layoutOf.steps(set);
  const forms: FormContext = {
    // A source without OAR's files must not pay for its plugins.
    get catalog() {
      return catalogOf(set);
    },
    loadOrder: set.loadOrder,
  };
  const mods = new Map<string, ReadMod>();
  for (const { path } of shallow) {
    const folder = folderOf(path);
    if (roleOf(path) !== 'mod' || mods.has(foldPath(folder))) continue;
    mods.set(foldPath(folder), readMod(set, folder, earlier?.mods.get(foldPath(folder))));
    yield;
  }
  const known = new Map(earlier?.submods.map((submod) => [submod.folder, submod]));
  const submods: ReadSubmod[] = [];
  const undecided: SubmodFolder[] = [];
  for (const folder of folders.values()) {
    const parent = mods.get(foldPath(folder.parent));
    let submod = known.get(folder);
    if (!submod || !readsAsBefore(set, submod, parent)) submod = readSubmod(set, folder, parent, forms);
    if (submod) submods.push(submod);
    else undecided.push(folder);
    yield;
  }
  return { mods, submods, undecided, forms };
});

function readMod(set: ConfigSet, folder: string, known: ReadMod | undefined): ReadMod {
  const files = configsIn(set, folder);
  if (known?.folder === folder && haveSameItems(known.files, files)) return known;
  const configs = readConfigs(files, readModConfig, readModUserConfig);
  return { ...configs, folder, files, name: (configs.replaced ?? configs.deciding)?.document.name ?? '' };
}

/** For one whose folder is unchanged: whether the rest of what `readSubmod` looks at is too. */
function readsAsBefore(set: ConfigSet, submod: ReadSubmod, parent: ReadMod | undefined): boolean {
  const { folder, deciding, animations } = submod;
  if (submod.parent !== parent || folder.kind === 'dar-actor') return false;
  const override = deciding?.document.overrideFolder;
  return !override || overriddenAnimations(set, folder, override.value) === animations;
}

function configsIn({ tree }: ConfigSet, folder: string): ConfigFiles {
  return [tree.get(`${folder}/config.json`), tree.get(`${folder}/user.json`)];
}

function readConfigs<Content extends Document>(
  [config, user]: ConfigFiles,
  readConfig: (file: StoredFile) => Content,
  readUserConfig: (file: StoredFile) => Content,
): Configs<Content> {
  const replaced = user && read(config, readReplacedConfig);
  const deciding = user ? read(user, readUserConfig) : read(config, readConfig);
  return {
    deciding,
    replaced,
    cause: (user && config && refusalOf(config, replaced)) ?? refusalOf((user ?? config)!, deciding),
  };
}

function read<Content extends Document>(
  file: TreeFile | undefined,
  reader: (file: StoredFile) => Content,
): Read<Content> | undefined {
  return hasBytes(file) ? { file, document: reader(file) } : undefined;
}

function refusalOf(file: TreeFile, content: Read<Document> | undefined): Cause | undefined {
  const { path, mod } = file;
  if (!content)
    return { message: `The content of its ${nameOf(path)} was not given, so Loadstone cannot read it.`, path, mod };
  const { reporter } = content.document;
  if (!reporter.refused) return undefined;
  const refusal = reporter.of(file).find(({ effect }) => effect === 'refused')!;
  return { message: `${path.split('/').slice(-2).join('/')}, line ${refusal.line}: ${refusal.message}`, path, mod };
}

function readSubmod(
  set: ConfigSet,
  folder: SubmodFolder,
  parent: ReadMod | undefined,
  forms: FormContext,
): ReadSubmod | undefined {
  const { kind, path } = folder;
  const user = set.tree.get(`${path}/user.json`);
  const ownName = kind === 'oar' ? 'config.json' : '_conditions.txt';
  const own = kind === 'dar-actor' ? undefined : set.tree.get(`${path}/${ownName}`);
  const file = user ?? own;
  if (!file && kind !== 'dar-actor') return undefined;
  const supplier = file ?? folder.files.reduce((last, other) => (other.layer >= last.layer ? other : last));
  const place: SubmodPlace = {
    kind,
    file,
    folder: file ? folderOf(file.path) : path,
    path: file?.path ?? path,
    mod: supplier.mod,
  };

  const faults: FolderFault[] = [];
  const fault = (rule: Rule, message: string, hint?: string, span = WHOLE_FILE): void =>
    void faults.push({ rule, span, message, hint });
  if (kind === 'oar' && !set.tree.get(`${folder.parent}/config.json`)) {
    const hint = `Add ${nameOf(folder.parent)}/config.json, holding {"name": ${JSON.stringify(nameOf(folder.parent))}}.`;
    fault(
      RULES['oar-config-missing'],
      `The mod folder ${quote(nameOf(folder.parent))} has no config.json, so OAR loads none of its submods.`,
      hint,
    );
  }
  if (!own && kind !== 'dar-actor')
    fault(RULES['oar-config-missing'], `There is no ${ownName} beside this user.json, so OAR drops the submod.`);

  let configs: Configs<SubmodDocument> = {};
  if (kind === 'oar') configs = readConfigs(configsIn(set, path), readSubmodConfig, readSubmodUserConfig);
  else if (file) {
    const deciding = read(file, user ? readSubmodUserConfig : readConditionsText);
    configs = { deciding, cause: refusalOf(file, deciding) };
  }
  const document = configs.deciding?.document;
  let priority = document?.priority?.value ?? 0;
  let conditions = document?.conditions ?? [];
  if (kind === 'dar' && !user) priority = priorityOf(nameOf(path), fault);
  if (kind === 'dar-actor' && !user) conditions = actorConditionOf(folder, forms, fault);

  const override = document?.overrideFolder;
  const animations = override ? overriddenAnimations(set, folder, override.value) : ownAnimations(folder);
  if (override && !animations) {
    const message = `There is no folder ${quote(override.value)} in ${quote(nameOf(folder.parent))}, so OAR drops the submod.`;
    fault(RULES['oar-override-folder-missing'], message, undefined, override);
  }
  const cause =
    parent?.cause ?? configs.cause ?? (faults[0] && { message: faults[0].message, path: place.path, mod: place.mod });
  const name =
    kind === 'oar'
      ? ((configs.replaced?.document ?? document)?.name ?? '')
      : path
          .split('/')
          .slice(kind === 'dar' ? -1 : -2)
          .join('|');
  return { ...configs, cause, place, folder, parent, name, priority, conditions, animations, faults };
}

type ReportFault = (rule: Rule, message: string, hint?: string) => void;

function priorityOf(name: string, fault: ReportFault): number {
  const priority = /^-?\d[\d-]*$/.test(name) ? parseInt(name, 10) : NaN;
  if (priority === (priority | 0)) return priority | 0;
  const hint = 'Name it after its priority alone: a whole number from -2147483648 to 2147483647.';
  fault(
    RULES['oar-dar-folder-name'],
    `The folder's name ${quote(name)} is no priority, so OAR skips the folder.`,
    hint,
  );
  return 0;
}

/** The one condition of a plugin's folder. */
function actorConditionOf({ path, parent }: SubmodFolder, forms: FormContext, fault: ReportFault): Condition[] {
  const name = nameOf(path);
  const id = /^0x/i.test(name) ? undefined : readHex(name);
  if (id === undefined) {
    const hint =
      "Name it after the NPC's FormID in hex, without 0x. A folder with _conditions.txt belongs in _CustomConditions.";
    fault(
      RULES['oar-dar-folder-name'],
      `The folder's name ${quote(name)} is no FormID to OAR, so it skips the folder.`,
      hint,
    );
    return [];
  }
  const form: WrittenForm = { kind: 'form', plugin: nameOf(parent), id, span: WHOLE_FILE };
  const missing = resolveForm(form, undefined, forms).fault;
  if (missing) {
    const hint =
      missing.kind === 'no-plugin'
        ? "Name the folder above it _CustomConditions, or after the NPC's plugin."
        : missing.hint?.();
    fault(RULES['oar-dar-actor-missing'], `${missing.clause}, so OAR drops the folder.`, hint);
  }
  const { type } = conditionNamed('IsActorBase')!;
  return [
    { ...unavailable(type.name, WHOLE_FILE, 1, 1), type, args: { 'Actor base': form }, faulty: missing !== undefined },
  ];
}
