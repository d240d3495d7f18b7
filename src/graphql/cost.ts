import {
  getNamedType,
  GraphQLError,
  isObjectType,
  Kind,
  type ASTVisitor,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type SelectionSetNode,
  type ValidationContext,
} from 'graphql';
import { MAX_PAGE_SIZE } from '../core/page-schemas.ts';
import { MAX_FIELD_COPIES } from './aliases.ts';

export const MAX_QUERY_COST = 100_000;
// The standard introspection query is this deep.
export const MAX_QUERY_DEPTH = 16;
// Counted with fragments spread out, which is the size of the code that a query compiles to.
export const MAX_QUERY_FIELDS = 2_000;

class TooCostly extends Error {}

/** Where a field stands: by the names of the fields above it, and by their aliases. */
interface Place {
  readonly depth: number;
  readonly names: string;
  readonly keys: string;
}

/**
 * A field costs 1, or its operation's cost, and what lies below it counts once for each item that its `limit` allows.
 * A verdict is cached by the query's text, so a `limit` in a variable counts as the largest.
 */
export function limitCost(context: ValidationContext): ASTVisitor {
  let fields = 0;
  const copies = new Map<string, Set<string>>();

  const placeOf = ({ name, alias = name }: FieldNode, { depth, names, keys }: Place): Place => {
    // Each alias of an operation pays its own cost. Introspection has none.
    const step = depth === 1 && name.value !== '__schema' ? alias.value : name.value;
    const place = { depth: depth + 1, names: `${names}.${step}`, keys: `${keys}.${alias.value}` };
    const seen = (copies.get(place.names) ?? new Set<string>()).add(place.keys);
    copies.set(place.names, seen);
    if (seen.size <= MAX_FIELD_COPIES) return place;
    throw new TooCostly(`The query asks for "${name.value}" under more than ${MAX_FIELD_COPIES} aliases.`);
  };

  const costOfSelections = (set: SelectionSetNode, parent: GraphQLNamedType | undefined, at: Place): number => {
    if (at.depth > MAX_QUERY_DEPTH) throw new TooCostly(`The query is deeper than ${MAX_QUERY_DEPTH} levels.`);
    let cost = 0;
    for (const selection of set.selections) {
      if (++fields > MAX_QUERY_FIELDS) throw new TooCostly(`The query has more than ${MAX_QUERY_FIELDS} fields.`);
      if (selection.kind === Kind.FIELD) {
        const field = isObjectType(parent) ? parent.getFields()[selection.name.value] : undefined;
        const place = placeOf(selection, at);
        const below = selection.selectionSet
          ? costOfSelections(selection.selectionSet, getNamedType(field?.type), place)
          : 0;
        cost += Number(field?.extensions.cost ?? 1) + below * itemsOf(selection, field);
      } else {
        const fragment =
          selection.kind === Kind.INLINE_FRAGMENT ? selection : context.getFragment(selection.name.value);
        if (fragment) cost += costOfSelections(fragment.selectionSet, parent, at);
      }
    }
    return cost;
  };

  return {
    OperationDefinition(node): void {
      copies.clear();
      try {
        const cost = costOfSelections(node.selectionSet, context.getSchema().getRootType(node.operation) ?? undefined, {
          depth: 1,
          names: '',
          keys: '',
        });
        if (cost > MAX_QUERY_COST) {
          throw new TooCostly(
            `The query costs ${cost}, and the limit is ${MAX_QUERY_COST}. Write smaller limits, or ask for less.`,
          );
        }
      } catch (error) {
        if (!(error instanceof TooCostly)) throw error;
        context.reportError(new GraphQLError(error.message, { nodes: node, extensions: { code: 'query-too-costly' } }));
      }
    },
  };
}

function itemsOf(node: FieldNode, field: GraphQLField<unknown, unknown> | undefined): number {
  const limit = field?.args.find(({ name }) => name === 'limit');
  if (!limit) return 1;
  const written = node.arguments?.find(({ name }) => name.value === 'limit')?.value;
  if (!written) return Number(limit.defaultValue ?? MAX_PAGE_SIZE);
  return written.kind === Kind.INT ? Math.max(1, Number(written.value)) : MAX_PAGE_SIZE;
}
