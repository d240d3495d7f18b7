import DataLoader from 'dataloader';
import type { FastifyReply } from 'fastify';
import { getNullableType, GraphQLObjectType, GraphQLSchema, OperationTypeNode, type GraphQLFieldConfig } from 'graphql';
import { refusalOf } from '../api/access.ts';
import type { Context, Operation, Relation } from '../api/operation.ts';
import { OPERATIONS, RELATIONS } from '../api/operations.ts';
import { runAliased } from './aliases.ts';
import { parseArguments } from './arguments.ts';
import { loadApart, markOvertaken, meansVanished } from './overtaken.ts';
import { capitalise, TypeBuilder, type Fields } from './types.ts';

const LOOK_UP_COST = 100;
// A relation is loaded for all its parents at once, so each adds little.
const RELATION_COST = 2;

export interface GraphqlContext extends Context {
  /** Mercurius adds it. */
  readonly reply: FastifyReply;
  loaders?: Map<string, DataLoader<Parent, unknown>>;
}

type Parent = Record<string, unknown>;
type Field = GraphQLFieldConfig<unknown, GraphqlContext>;

/** Every operation as a field of the same name, and every relation as a field of its parent. */
export function buildSchema(): GraphQLSchema {
  const types: TypeBuilder<GraphqlContext> = new TypeBuilder((schema) =>
    Object.fromEntries(
      RELATIONS.filter(({ on }) => on === schema).map((relation) => [relation.name, relationField(relation, types)]),
    ),
  );
  const fieldsOf = (kind: Operation['kind']): Fields<GraphqlContext> =>
    Object.fromEntries(
      OPERATIONS.filter((operation) => operation.kind === kind).map((operation) => [
        operation.name,
        operationField(operation, types),
      ]),
    );
  return new GraphQLSchema({
    query: new GraphQLObjectType({
      name: 'Query',
      description: 'Reads and evaluations. What is public needs no token.',
      fields: fieldsOf('query'),
    }),
    mutation: new GraphQLObjectType({
      name: 'Mutation',
      description: 'Changes to the registry.',
      fields: fieldsOf('mutation'),
    }),
  });
}

function operationField(operation: Operation, types: TypeBuilder<GraphqlContext>): Field {
  const name = capitalise(operation.name);
  return {
    description: operation.summary,
    // Nullable, so that one field's error leaves the others' answers standing.
    type: getNullableType(types.output(operation.output, `${name}Result`)),
    args: types.inputFields(operation.input, name),
    extensions: { cost: operation.cost ?? LOOK_UP_COST },
    resolve: (_root, args, context, { path, fieldName }) => {
      const refusal = refusalOf(operation.access, context.caller);
      if (refusal) throw refusal;
      const run = (): unknown => operation.run(parseArguments(operation.input, args), context);
      return path.key === fieldName ? run() : runAliased(context, args, run);
    },
  };
}

function relationField(relation: Relation, types: TypeBuilder<GraphqlContext>): Field {
  const name = `${relation.on.meta()?.id}${capitalise(relation.name)}`;
  return {
    description: relation.summary,
    type: types.output(relation.output, name),
    args: types.inputFields(relation.input, name),
    extensions: { cost: relation.cost ?? RELATION_COST },
    resolve: (parent, args, context, { operation }) => {
      const loaders = (context.loaders ??= new Map<string, DataLoader<Parent, unknown>>());
      const key = name + JSON.stringify(args);
      if (!loaders.has(key)) {
        const input = parseArguments(relation.input, args);
        const load = async (parents: readonly Parent[]): Promise<unknown[]> => {
          relation.charge?.(parents, input, context);
          const results = await loadApart(parents, (some) => relation.load(some, input, context));
          if (operation.operation === OperationTypeNode.QUERY && results.some(meansVanished))
            markOvertaken(context.reply.request);
          return results;
        };
        loaders.set(key, new DataLoader(load, { cache: false }));
      }
      return loaders.get(key)!.load(parent as Parent);
    },
  };
}
