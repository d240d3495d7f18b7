import { catalogOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import type { StoredFile } from '../../../core/files/tree.ts';
import { parseIdentifier, spellForm } from '../../../core/forms/identifier.ts';
import { describeSite, Form, formOf, type Site } from '../../jcontainers/provides.ts';
import { ANY_OBJECT, gameLineOf, gameResultOf, typeOfRecord } from '../game-types.ts';
import { lastPartOf, scriptFileNamed, scriptNamed, textOf, type ScriptText } from '../source.ts';
import type { SyntaxProblem } from '../syntax/scanner.ts';
import type { Property, Routine, Script, Type, Variable, Word } from '../syntax/tree.ts';
import { initialOf } from './casts.ts';
import { refuse } from './refusal.ts';
import { formIn, Instance, isPrimitive, primitiveTypeOf, ScriptArray, Struct, type Value } from './values.ts';

/** A script of the source, with what it extends. */
export interface ScriptClass {
  readonly name: Word;
  readonly script: Script;
  readonly path: string;
  readonly text: ScriptText;
  /** Itself, then its ancestors in the source. */
  readonly line: readonly ScriptClass[];
  /** The first ancestor that the source lacks: as a rule, one of the game's types. */
  readonly base: Word | undefined;
}

export interface Found<Member> {
  readonly owner: ScriptClass;
  readonly member: Member;
}

const MAX_ANCESTORS = 100;
/** Instances stand on run-time forms from here on, far above those that a game makes. */
const FIRST_INSTANCE_ID = 0xffff0000;
const PLAYERS = new Set(['14~skyrim.esm', '14~fallout4.esm']);

/** A text that does not parse, as the failure of a run. */
export function syntaxError({ message, hint, isLimit }: SyntaxProblem, site: Site): LoadstoneError {
  const detail = `On ${describeSite(site)}: ${message}${hint ? ` ${hint}` : ''}`;
  return new LoadstoneError(isLimit ? 'limit-exceeded' : 'invalid-call', detail, { ...site });
}

/** Where an instance keeps a variable or an auto property. Variables are private, so each script has its own. */
export function slotOf(owner: ScriptClass, member: Variable | Property): string {
  return `${owner.name.key}${'isAuto' in member ? '::' : '.'}${member.name.key}`;
}

export function findIn<Member>(
  line: readonly ScriptClass[],
  get: (script: Script) => Member | undefined,
): Found<Member> | undefined {
  for (const owner of line) {
    const member = get(owner.script);
    if (member) return { owner, member };
  }
  return undefined;
}

/** In the state, through all the scripts, and then likewise in the empty one. */
export function routineIn(line: readonly ScriptClass[], key: string, state = ''): Found<Routine> | undefined {
  const inState = (name: string): Found<Routine> | undefined =>
    findIn(line, ({ states }) => states.get(name)?.get(key));
  return (state ? inState(state.toLowerCase()) : undefined) ?? inState('');
}

/** In whichever state has it. */
export function declaredIn(line: readonly ScriptClass[], key: string): Found<Routine> | undefined {
  return routineIn(line, key) ?? findIn(line, ({ inNamedStates }) => inNamedStates.get(key));
}

/** A source's scripts, and their instances in one game. */
export class Program {
  readonly set: ConfigSet;
  /** By the script's name in lower case, in the order of their forms. Those of a save stay, though the source may lack their scripts. */
  readonly instances = new Map<string, Instance>();
  readonly #byForm: Instance[] = [];
  readonly #classes = new Map<string, ScriptClass | undefined>();
  readonly #started = new Set<Instance>();

  constructor(set: ConfigSet) {
    this.set = set;
  }

  /** Undefined if the source has no such script. It throws if the script, or one that it extends, does not parse. */
  classNamed(name: Word, depth = 0): ScriptClass | undefined {
    if (this.#classes.has(name.key)) return this.#classes.get(name.key);
    if (depth > MAX_ANCESTORS) refuse(`The script ${name.text} extends itself, or more than ${MAX_ANCESTORS} others.`);
    const file = this.#fileOf(name);
    const full = this.#fullNameOf(name);
    this.#classes.set(
      name.key,
      file && (full.key === name.key ? this.#load(full, file, depth) : this.classNamed(full, depth + 1)),
    );
    return this.#classes.get(name.key);
  }

  instanceNamed(name: Word): Instance {
    let instance = this.instances.get(name.key);
    if (!instance) {
      instance = new Instance(name, formOf('', FIRST_INSTANCE_ID + this.#byForm.length));
      this.instances.set(name.key, instance);
      this.#byForm.push(instance);
    }
    return instance;
  }

  /** The instance that the form stands for, or else the form. */
  objectOf(form: Form): Form | Instance {
    return (form.plugin === '' && this.#byForm[form.id - FIRST_INSTANCE_ID]) || form;
  }

  /** Its script. The first time, whatever a save did not give it starts as the script says. */
  start(instance: Instance): ScriptClass {
    const found =
      this.classNamed(instance.name) ??
      refuse(`The save holds an object of ${instance.name.text}, a script that the source lacks.`);
    if (this.#started.has(instance)) return found;
    const saved = new Map(instance.variables);
    instance.variables.clear();
    for (const owner of found.line) {
      const { variables, properties } = owner.script;
      for (const member of [...variables.values(), ...[...properties.values()].filter(({ isAuto }) => isAuto)]) {
        const slot = slotOf(owner, member);
        const kept = member.isFixed ? undefined : saved.get(slot);
        const isLinked = 'isAuto' in member && !member.type.isArray && this.#fileOf(member.type) !== undefined;
        if (kept !== undefined && fits(kept, member.type)) instance.variables.set(slot, kept);
        else
          instance.variables.set(
            slot,
            isLinked ? this.instanceNamed(this.#fullNameOf(member.type)) : initialOf(member),
          );
      }
    }
    instance.state ??= findIn(found.line, ({ autoState }) => autoState)?.member.text ?? '';
    this.#started.add(instance);
    return found;
  }

  forgetInstances(): void {
    this.instances.clear();
    this.#byForm.length = 0;
    this.#started.clear();
  }

  /** `Crate` in its own script, in one that it extends or imports, or as `Depot:Crate`. */
  structNamed({ key }: Word, from: ScriptClass | undefined): readonly Variable[] | undefined {
    const home = key.slice(0, Math.max(0, key.lastIndexOf(':')));
    const homes = home ? [{ text: home, key: home }] : from ? [from.name, ...from.script.imports] : [];
    return findIn(
      homes.flatMap((name) => this.classNamed(name)?.line ?? []),
      ({ structs }) => structs.get(lastPartOf(key)),
    )?.member;
  }

  /** The declared type of a function's result, or of a property or a struct's member. Undefined if it has none, or it is not known. */
  resultOf(receiver: Type, { key }: Word, kind: 'call' | 'member', from: ScriptClass | undefined): Type | undefined {
    const found = this.classNamed(receiver);
    if (!found) {
      const members = kind === 'member' ? this.structNamed(receiver, from) : undefined;
      return members ? members.find(({ name }) => name.key === key)?.type : gameResultOf(receiver.key, key);
    }
    const own =
      kind === 'call' ? declaredIn(found.line, key) : findIn(found.line, ({ properties }) => properties.get(key));
    if (!own) return gameResultOf(found.base?.key ?? ANY_OBJECT, key);
    return 'returns' in own.member ? own.member.returns : own.member.type;
  }

  /** For `As` and `Is`. An object of which too little is known passes. */
  isA(value: Value, type: Type): boolean {
    if (value instanceof ScriptArray) return type.isArray && value.type.key === type.key;
    if (value instanceof Struct) return !type.isArray && (value.name === '' || value.name === lastPartOf(type.key));
    if (type.isArray || isPrimitive(type) || !formIn(value))
      return !type.isArray && primitiveTypeOf(value)?.key === type.key;
    if (type.key === ANY_OBJECT) return true;
    const wanted = this.classNamed(type);
    if (value instanceof Form) {
      const known = this.#typeOfForm(value);
      const gameType = wanted ? wanted.base?.key : type.key;
      return !known || !gameType || gameLineOf(gameType).length === 0 || gameLineOf(known).includes(gameType);
    }
    const { line, base } = this.start(value as Instance);
    if (wanted) return line.includes(wanted);
    if (!base) return false;
    const ancestors = gameLineOf(base.key);
    return ancestors.length === 0 || ancestors.includes(type.key) || gameLineOf(type.key).includes(base.key);
  }

  #typeOfForm({ key, plugin, id }: Form): string | undefined {
    if (PLAYERS.has(key)) return 'actor';
    const found = plugin ? catalogOf(this.set).lookup(parseIdentifier(spellForm(plugin, id))) : undefined;
    return found?.status === 'found' ? typeOfRecord(found.record.type) : undefined;
  }

  #fileOf({ key }: Word): StoredFile | undefined {
    const file = isPrimitive({ text: key, key }) ? undefined : scriptFileNamed(this.set, key);
    const script = file && gameLineOf(key).length > 0 ? textOf(file).parsed.tree : undefined;
    return script && isGames(script, key) ? undefined : file;
  }

  /** As the script spells it: a Fallout 4 script may be named without its folders. */
  #fullNameOf(name: Word): Word {
    const declared = scriptNamed(this.set, name.key)?.name;
    return declared && (declared.key === name.key || lastPartOf(declared.key) === name.key) ? declared : name;
  }

  #load(name: Word, file: StoredFile, depth: number): ScriptClass {
    const text = textOf(file);
    const { tree: script, problem } = text.parsed;
    if (problem) throw syntaxError(problem, { path: file.path, ...text.lines.rangeOf(problem) });
    const parent = script.parent && this.classNamed(script.parent, depth + 1);
    const line: ScriptClass[] = [];
    const loaded = { name, script, path: file.path, text, line, base: parent ? parent.base : script.parent };
    line.push(loaded, ...(parent?.line ?? []));
    return loaded;
  }
}

/** Mods often carry copies of the game's scripts, to compile against. Their objects are forms, not instances. */
function isGames({ parent, routines }: Script, key: string): boolean {
  const extendsAsTheGame = (parent?.key ?? ANY_OBJECT) === (gameLineOf(key)[1] ?? ANY_OBJECT);
  return extendsAsTheGame && (routines.length === 0 || routines.some(({ body }) => !body));
}

/** Whether a saved value may stay in a variable, whose type an update may have changed. */
function fits(value: Value, type: Type): boolean {
  if (value instanceof ScriptArray)
    return type.isArray && (value.type.key === type.key || !(isPrimitive(type) || isPrimitive(value.type)));
  if (type.isArray) return value === null;
  return type.key === 'var' || primitiveTypeOf(value)?.key === (isPrimitive(type) ? type.key : undefined);
}
