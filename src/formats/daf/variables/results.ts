import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { GraphType } from '../../../core/snapshot/schemas.ts';
import { AS_GRAPH_TYPE } from '../snapshot/graph.ts';

export const LONGEST_DURATION = 2 ** 32 - 1;

export function fitsDuration(value: number): boolean {
  return value >= 0 && value < LONGEST_DURATION + 0.5;
}

export function millisecondsOf(value: number): number {
  return Math.floor(value + 0.5);
}

/** What a typed definition's result is written as, by its type. An Integer has been checked to fit. */
export const WRITTEN_VALUES: Record<GraphType, (value: number) => number> = {
  0: AS_GRAPH_TYPE[0],
  1: (value) => value | 0,
  // Adding 0 turns -0 into 0.
  2: (value) => shortestFloat32(value + 0),
};
