import { perSet } from '../../core/config-set.ts';
import { FormLookups, type Basis } from './conditions/basis.ts';
import { Linker, type Home, type LinkedList, type Preset } from './conditions/link.ts';
import type { Scope } from './conditions/scope.ts';
import { TestPool, type Test } from './conditions/tests.ts';
import { readSource, type ReadMod, type ReadSource, type ReadSubmod } from './read.ts';

interface LinkedSubmod {
  readonly list: LinkedList;
  /** Its own, and that of its mod's presets. */
  readonly bases: readonly Basis[];
  /** How many conditions it took. */
  readonly size: number;
}

/** Links the conditions of a source's files, whether or not they load. */
export class Links {
  readonly pool: TestPool;
  readonly #linker: Linker;
  readonly #submods = new Map<ReadSubmod, LinkedSubmod>();
  readonly #presets = new Map<ReadMod | undefined, Map<string, Preset>>();

  /** @param earlier A submod that links as it did there keeps its very tests. */
  constructor(source: ReadSource, earlier: Links | undefined) {
    const lookups = new FormLookups(source.forms);
    let size = 0;
    for (const submod of earlier ? source.submods : []) {
      const linked = earlier!.#submods.get(submod);
      if (!linked?.bases.every((basis) => lookups.confirms(basis))) continue;
      this.#submods.set(submod, linked);
      size += linked.size;
    }
    this.pool = this.#submods.size > 0 ? earlier!.pool.keeping(testsOf(this.#submods.values())) : new TestPool();
    this.#linker = new Linker(this.pool, lookups, enabledAmong(source.submods), size);
  }

  presetsOf(mod: ReadMod | undefined): ReadonlyMap<string, Preset> {
    let presets = this.#presets.get(mod);
    if (presets) return presets;
    this.#presets.set(mod, (presets = new Map<string, Preset>()));
    if (!mod?.deciding) return presets;
    const home: Home = { path: mod.deciding.file.path, modFolder: mod.folder, presets: undefined };
    for (const [name, { conditions }] of mod.deciding.document.presets) presets.set(name, { home, conditions });
    return presets;
  }

  ofPreset({ conditions, home }: Preset): LinkedList {
    return this.#linker.list(conditions, home, 'actor');
  }

  ofSubmod(submod: ReadSubmod): LinkedList {
    let linked = this.#submods.get(submod);
    if (!linked) {
      const linker = this.#linker;
      const [home, before] = [this.#homeOf(submod), linker.linked];
      const list = linker.list(submod.conditions, home, 'actor');
      const [preset] = home.presets!.values();
      const bases = (preset ? [home, preset.home] : [home]).map((each) => linker.basisOf(each));
      this.#submods.set(submod, (linked = { list, bases, size: linker.linked - before }));
    }
    return linked.list;
  }

  /** The conditions for its partner in a paired animation. */
  ofPartner(submod: ReadSubmod): LinkedList['conditions'] {
    const written = submod.deciding?.document.pairedConditions;
    return written?.length ? this.#linker.list(written, this.#homeOf(submod), 'actor').conditions : [];
  }

  #homeOf({ place, folder, parent }: ReadSubmod): Home {
    // All of DAR's folders count as one mod.
    const modFolder = folder.kind === 'oar' ? folder.parent : 'DynamicAnimationReplacer';
    return { path: place.path, modFolder, presets: this.presetsOf(parent) };
  }
}

export const linksOf = perSet<Links>((set, earlier) => new Links(readSource(set), earlier));

function enabledAmong(submods: readonly ReadSubmod[]): Scope['isReplacerEnabled'] {
  const enabled = new Map<string, Set<string>>();
  for (const { parent, cause, deciding, name } of submods) {
    if (!parent || cause || deciding?.document.disabled) continue;
    enabled.set(parent.name, (enabled.get(parent.name) ?? new Set([''])).add(name));
  }
  return (mod, submod) => enabled.get(mod)?.has(submod) ?? false;
}

/** Those too that a constant has folded away, since an explanation judges each condition. */
function testsOf(submods: Iterable<LinkedSubmod>): Test[] {
  const tests: Test[] = [];
  const lists = new Set<LinkedList['conditions']>();
  for (const { list } of submods) {
    tests.push(list.test);
    lists.add(list.conditions);
  }
  for (const conditions of lists) {
    for (const { test, children, otherwise } of conditions) {
      tests.push(test);
      if (children.length > 0) lists.add(children);
      if (!otherwise) continue;
      tests.push(otherwise.when);
      lists.add(otherwise.children);
    }
  }
  return tests;
}
