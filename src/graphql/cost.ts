import {
  getNamedType,
  GraphQLError,
  isObjectType,
  Kind,
  valueFromASTUntyped,
  type ASTVisitor,
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
  type ValidationContext,
} from 'graphql';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { MAX_PAGE_SIZE } from '../core/page-schemas.ts';
import { MAX_FIELD_COPIES } from './aliases.ts';

export const MAX_QUERY_COST = 100_000;
// The standard introspection query is this deep.
export const MAX_QUERY_DEPTH = 16;
// Counted with fragments spread out, which is the size of the code that a query compiles to.
export const MAX_QUERY_FIELDS = 2_000;

class TooCostly extends Error {}

type VariableValues = (name: string) => unknown;

/** Where a field stands: by the names of the fields above it, and by their aliases. */
interface Place {
  readonly depth: number;
  readonly names: string;
  readonly keys: string;
}

/** A verdict is cached by the query's text, so here a `limit` in a variable counts as the smallest. */
export function limitCost(context: ValidationContext): ASTVisitor {
  const check = costChecker(context.getSchema(), context.getDocument(), () => 1);
  return {
    OperationDefinition(node): void {
      const excess = check(node);
      if (excess)
        context.reportError(new GraphQLError(excess, { nodes: node, extensions: { code: 'query-too-costly' } }));
    },
  };
}

/** Refuses an operation that costs too much with the limits that its variables give. */
export function checkCost(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: object,
): void {
  const valueOf = (name: string): unknown => {
    if (Object.hasOwn(variables, name)) return variables[name as keyof object];
    const written = operation.variableDefinitions?.find(({ variable }) => variable.name.value === name)?.defaultValue;
    return written && valueFromASTUntyped(written);
  };
  const excess = costChecker(schema, document, valueOf)(operation);
  if (excess) throw new LoadstoneError('query-too-costly', excess);
}

/**
 * A field costs 1, or its operation's cost, and what lies below it counts once for each item that its `limit` allows.
 * @returns What says why an operation is too costly, if it is.
 */
function costChecker(
  schema: GraphQLSchema,
  document: DocumentNode,
  valueOf: VariableValues,
): (operation: OperationDefinitionNode) => string | undefined {
  const fragments = new Map(
    document.definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  );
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
        cost += Number(field?.extensions.cost ?? 1) + below * itemsOf(selection, field, valueOf);
      } else {
        const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments.get(selection.name.value);
        if (fragment) cost += costOfSelections(fragment.selectionSet, parent, at);
      }
    }
    return cost;
  };

  return ({ selectionSet, operation }) => {
    copies.clear();
    try {
      const cost = costOfSelections(selectionSet, schema.getRootType(operation) ?? undefined, {
        depth: 1,
        names: '',
        keys: '',
      });
      if (cost <= MAX_QUERY_COST) return undefined;
      return `The query costs ${cost}, and the limit is ${MAX_QUERY_COST}. Write smaller limits, or ask for less.`;
    } catch (error) {
      if (error instanceof TooCostly) return error.message;
      throw error;
    }
  };
}

function itemsOf(node: FieldNode, field: GraphQLField<unknown, unknown> | undefined, valueOf: VariableValues): number {
  const limit = field?.args.find(({ name }) => name === 'limit');
  if (!limit) return 1;
  const written = node.arguments?.find(({ name }) => name.value === 'limit')?.value;
  const given =
    written && (written.kind === Kind.VARIABLE ? valueOf(written.name.value) : valueFromASTUntyped(written));
  const items = given ?? limit.defaultValue ?? MAX_PAGE_SIZE;
  // Anything but a number is refused later, with a better message.
  return typeof items === 'number' ? Math.max(1, items) : 1;
}
