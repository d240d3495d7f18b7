import type { FormCatalog } from '../../../core/forms/catalog.ts';
import type { FunctionFact, GlobalFact, GraphFact, MissingFact, Snapshot } from '../../../core/snapshot/schemas.ts';
import { functionResult, spellCall } from '../snapshot/functions.ts';
import { globalValue } from '../snapshot/globals.ts';
import { graphValue } from '../snapshot/graph.ts';
import { perkVerdict } from '../snapshot/perks.ts';
import { callProbe, formProbe, graphProbe } from '../snapshot/probes.ts';
import { World } from '../snapshot/world.ts';
import { partsOf, reachable, type Definition } from './definition.ts';
import type { VariableFile } from './load.ts';
import type { DefinitionOutline, NeededFact } from './schemas.ts';

export interface FileFacts {
  readonly path: string;
  readonly snapshot: Snapshot;
  readonly facts: NeededFact[];
  readonly definitions: DefinitionOutline[];
}

/**
 * The facts that a file can need on any branch, found by putting each of its questions to a world that knows nothing.
 * With no duration named, any helper may be one, so all definitions count.
 */
export function factsOf(file: VariableFile, catalog: FormCatalog, duration?: Definition): FileFacts {
  const used = new Set(reachable(file.definitions, duration ? [duration.name] : []));
  const world = new World({ target: {} }, catalog);
  const facts = new Map<MissingFact, NeededFact>();
  const definitions = file.definitions.map((definition): DefinitionOutline => {
    const { name, type, subject, span } = definition;
    const ids = new Set<number>();
    for (const missing of duration && !used.has(definition) ? [] : ask(world, definition)) {
      let fact = facts.get(missing);
      if (!fact) facts.set(missing, (fact = describe(missing, facts.size)));
      if (!ids.has(fact.id)) fact.usedBy.push(name);
      ids.add(fact.id);
    }
    const uses = new Set(
      partsOf(definition).flatMap((part) => (part.kind === 'reference' ? part.definition.name : [])),
    );
    const place = file.placeOf(span);
    return {
      name,
      type: type ?? null,
      on: subject,
      place,
      uses: [...uses],
      facts: [...ids],
      used: used.has(definition),
    };
  });
  const snapshot = templateOf(facts.values());
  if (worksOnlyWithoutTarget(duration ? [...used] : file.definitions)) snapshot.target = null;
  return { path: file.path, snapshot, facts: [...facts.values()], definitions };
}

function worksOnlyWithoutTarget(definitions: readonly Definition[]): boolean {
  const bindings = definitions.flatMap(partsOf).flatMap((part) => (part.kind === 'call' ? part.binding : []));
  const swaps = definitions.some(({ subject }) => subject === 'target');
  return bindings.includes('needs-no-target') && !bindings.includes('needs-target') && !swaps;
}

function* ask(world: World, definition: Definition): Iterable<MissingFact> {
  const subject = definition.subject === 'actor' ? world.actor : world.target!;
  if (definition.subject === 'target') world.lackTarget();
  for (const [at, part] of partsOf(definition).entries()) {
    if (part.kind === 'form' && at < definition.conditions.length) perkVerdict(world, subject, formProbe(part.form));
    else if (part.kind === 'form') globalValue(world, formProbe(part.form));
    else if (part.kind === 'graph') graphValue(world, subject, graphProbe(part.name, part.type), undefined);
    else if (part.kind === 'call') {
      if (part.binding !== 'any') world.lackTarget();
      functionResult(world, subject, callProbe(part.function, part.args, part.binding === 'needs-target'));
    }
    const missing = world.takeMissing();
    // A perk's record may look at the Target too.
    if (missing.some(({ pointer }) => pointer.startsWith('/target/'))) world.lackTarget();
    yield* [...world.takeMissing(), ...missing];
  }
}

function describe(missing: MissingFact, id: number): NeededFact {
  const [, owner, field] = missing.pointer.split('/');
  const on = field === undefined || owner === 'globals' ? null : owner === 'actor' ? 'actor' : 'target';
  const [kind, label] = kindAndLabel(owner === 'globals' ? owner : field, missing.example);
  return { id, kind, on, label, ...missing, valuePointer: missing.pointer, usedBy: [] };
}

function kindAndLabel(field: string | undefined, example: unknown): [NeededFact['kind'], string] {
  switch (field) {
    case 'globals':
    case 'perks':
      return [field === 'perks' ? 'perk' : 'global', (example as GlobalFact).form];
    case 'graph':
      return ['graph', (example as GraphFact).name];
    case 'functions':
      return ['function', spellCall((example as FunctionFact).function, (example as FunctionFact).args ?? [])];
    case 'scale':
      return ['scale', 'Scale'];
    case 'position':
      return ['position', 'Position'];
    default:
      return ['target', 'Target'];
  }
}

/**
 * Puts each fact's example at its place, and notes in the fact where its value lands. The pointers are the evaluator's
 * own, so no user's text becomes a key.
 */
function templateOf(facts: Iterable<NeededFact>): Snapshot {
  const snapshot: Record<string, unknown> = {};
  for (const fact of facts) {
    const { kind, on, pointer, example } = fact;
    const holder = (on ? (snapshot[on] ??= {}) : snapshot) as Record<string, unknown>;
    const field = pointer.split('/')[on ? 2 : 1]!;
    if (!pointer.endsWith('/-')) holder[field] ??= structuredClone(example);
    else {
      const position = ((holder[field] ??= []) as unknown[]).push(example) - 1;
      fact.valuePointer = `${pointer.slice(0, -1)}${position}/${kind === 'perk' ? 'passes' : 'value'}`;
    }
  }
  return snapshot;
}
