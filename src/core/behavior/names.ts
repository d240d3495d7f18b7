import type { Place } from '../diagnostics/schemas.ts';
import type { GraphType } from '../snapshot/schemas.ts';

export const GRAPH_TYPE_NAMES = ['a Boolean', 'an Integer', 'a Float'] as const;

export type NameKind = 'event' | 'variable';

/** Under which `uses` lists each kind of name. */
export const USE_KINDS = { event: 'animation-event', variable: 'graph-variable' } as const;

/** Null for a pointer, vector or quaternion, which no config can use. Undefined if the files do not tell. */
export type VariableType = GraphType | null | undefined;

/** A place that adds a name. In a file without lines, it is the file's start. */
export interface NameDefinition extends Place {
  readonly mod: string | null;
  readonly by: 'graph' | 'patch' | 'fnis-list' | 'injector';
  /** The graph's own path, where `path` is the archive that holds it. */
  readonly entry?: string;
  readonly type?: VariableType;
  /** What a variable starts as, where that is known. */
  readonly value?: number | null;
}

export interface BehaviorName {
  readonly name: string;
  readonly type?: VariableType;
  readonly value?: number | null;
  /** Empty if only the unmodded game, or the request's own list, has it. */
  readonly definedBy: readonly NameDefinition[];
  /** The unmodded game has it, and is assumed since the source lacks some graph. */
  readonly builtIn?: boolean;
}

export interface KnownClip {
  /** Its animation, relative to Data. */
  readonly path: string;
  readonly seconds: number;
  /** Those that its length depends on. They are taken at their starting values. */
  readonly variables: readonly string[];
}

/** The animation events and graph variables of the third-person character. */
export interface BehaviorNames {
  /** No other name exists. Otherwise, another mod may add any. */
  readonly complete: boolean;
  /** The source has graphs, patches, lists or injector files of its own. */
  readonly hasFiles: boolean;
  /** They are so few that reading them would not hold up other requests. */
  readonly isLight: boolean;
  /** By name in lower case. Undefined if a request's own `behavior` leaves that kind out, which turns its checks off. */
  list(kind: NameKind): ReadonlyMap<string, BehaviorName> | undefined;
  /** The patches and FNIS lists that add a name, where the names are complete and so do not rest on them. */
  promisesOf(kind: NameKind, name: string): readonly NameDefinition[];
  /** Whether a graph asks for the animation at this path below Data. Undefined unless every graph that might is at hand. */
  asksFor(path: string): boolean | undefined;
  /** The clip that an event plays once, where there is just one and its length is known. */
  clipOf(event: string): KnownClip | undefined;
}

/** `a Float`, for a message. */
export function nameOfType(type: GraphType | null): string {
  return type === null ? 'a pointer, vector or quaternion' : GRAPH_TYPE_NAMES[type];
}
