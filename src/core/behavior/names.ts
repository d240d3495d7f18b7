import type { Place } from '../diagnostics/schemas.ts';
import type { GraphType } from '../snapshot/schemas.ts';

export const GRAPH_TYPE_NAMES = ['a Boolean', 'an Integer', 'a Float'] as const;

export type NameKind = 'event' | 'variable';

/** Null for a pointer, vector or quaternion, which no config can use. Undefined if the files do not tell. */
export type VariableType = GraphType | null | undefined;

/** A place that adds a name. In a file without lines, it is the file's start. */
export interface NameDefinition extends Place {
  readonly mod: string | null;
  readonly by: 'graph' | 'patch' | 'fnis-list' | 'injector';
  /** The graph's own path, where `path` is the archive that holds it. */
  readonly entry?: string;
  readonly type?: VariableType;
}

export interface BehaviorName {
  readonly name: string;
  readonly type?: VariableType;
  /** Empty if only the unmodded game, or the request's own list, has it. The one that gives the type is first. */
  readonly definedBy: readonly NameDefinition[];
  /** The unmodded game has it, and is assumed since the source lacks some graph. */
  readonly builtIn?: boolean;
}

/** The animation events and graph variables of the third-person character. */
export interface BehaviorNames {
  /** No other name exists. Otherwise, another mod may add any. */
  readonly complete: boolean;
  /** By name in lower case. Undefined if a request's own `behavior` leaves that kind out, which turns its checks off. */
  list(kind: NameKind): ReadonlyMap<string, BehaviorName> | undefined;
  /** Whether a graph asks for the animation at this path below Data. Undefined unless every graph that might is at hand. */
  asksFor(path: string): boolean | undefined;
  /** The clip that an event plays once, where there is just one and its length is known. */
  clipOf(event: string): { readonly path: string; readonly seconds: number } | undefined;
}

/** `a Float`, for a message. */
export function nameOfType(type: GraphType | null): string {
  return type === null ? 'a pointer, vector or quaternion' : GRAPH_TYPE_NAMES[type];
}
