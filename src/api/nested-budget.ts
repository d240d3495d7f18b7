import type { z } from 'zod';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { MAX_NESTED_ITEMS } from '../registry/limits.ts';
import { defineRelation, type Context, type Relation } from './operation.ts';

const spent = new WeakMap<Context, number>();

/** A relation that is charged `itemsOf` for each parent, or else 1, before it loads. */
export function budgeted<Parent extends z.ZodObject, Input extends z.ZodObject, Output extends z.ZodType>(
  relation: Relation<Parent, Input, Output> & {
    itemsOf?: (parent: z.output<Parent>, input: z.output<Input>) => number;
  },
): Relation<Parent, Input, Output> {
  const { itemsOf = () => 1, ...rest } = relation;
  return defineRelation({
    ...rest,
    charge: (parents, input, context) =>
      spend(
        context,
        parents.reduce((sum, parent) => sum + itemsOf(parent, input), 0),
      ),
  });
}

/**
 * Counts the items that one request's relations may load. A document's cost cannot, since lists such as a pack's mods
 * have no `limit` to multiply by.
 */
function spend(context: Context, items: number): void {
  const total = (spent.get(context) ?? 0) + items;
  spent.set(context, total);
  if (total <= MAX_NESTED_ITEMS) return;
  const message = `The query could load more than ${MAX_NESTED_ITEMS} nested items. Write smaller limits, or ask for less.`;
  throw new LoadstoneError('query-too-costly', message);
}
