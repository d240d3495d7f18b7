import type { z } from 'zod';
import type { JobRunner, Workers } from '../jobs/workers.ts';
import type { Caller } from '../registry/caller.ts';
import type { Registry } from '../registry/registry.ts';

export interface Services {
  readonly registry: Registry;
  readonly workers: Workers;
}

export interface Context {
  readonly registry: Registry;
  /** Runs jobs in the caller's turn, and drops them if it hangs up. Pass it to a service that runs one. */
  readonly workers: JobRunner;
  /** Null without a token. */
  readonly caller: Caller | null;
}

export type Access = 'public' | 'account' | 'admin';

export type ContextFor<Needs extends Access> = Needs extends 'public' ? Context : Context & { readonly caller: Caller };

/** One thing that the API can do. REST gives it a route, and GraphQL a field of the same name. */
export interface Operation<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  Needs extends Access = Access,
> {
  readonly name: string;
  readonly kind: 'query' | 'mutation';
  /** Who gets as far as `run`. Ownership and visibility are the services' to check. */
  readonly access: Needs;
  readonly summary: string;
  /** Its share of a GraphQL document's cost limit, where 100 is a look-up and 5,000 is work for a worker. */
  readonly cost?: number;
  readonly input: Input;
  readonly output: Output;
  run(input: z.output<Input>, context: ContextFor<Needs>): z.output<Output> | Promise<z.output<Output>>;
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType, Needs extends Access>(
  operation: Operation<Input, Output, Needs>,
): Operation<Input, Output, Needs> {
  return operation;
}

/** A field that only GraphQL has, leading from one object to others. All parents are loaded in one call. */
export interface Relation<
  Parent extends z.ZodObject = z.ZodObject,
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  readonly on: Parent;
  readonly name: string;
  readonly summary: string;
  /** For each parent, where 2 is a few small rows. */
  readonly cost?: number;
  readonly input: Input;
  readonly output: Output;
  /** Called once before they are loaded. Throws if that would be too much for one request. */
  charge?(parents: readonly z.output<Parent>[], input: z.output<Input>, context: Context): void;
  /** One result for each parent, in their order. */
  load(parents: readonly z.output<Parent>[], input: z.output<Input>, context: Context): Promise<z.output<Output>[]>;
}

export function defineRelation<Parent extends z.ZodObject, Input extends z.ZodObject, Output extends z.ZodType>(
  relation: Relation<Parent, Input, Output>,
): Relation<Parent, Input, Output> {
  return relation;
}
