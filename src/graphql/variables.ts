import { coerceInputValue, isInputType, typeFromAST, type GraphQLSchema, type OperationDefinitionNode } from 'graphql';
import { LoadstoneError } from '../core/diagnostics/errors.ts';

const MAX_CAUSE_LENGTH = 400;

/**
 * Refuses the first fault in an operation's variables. GraphQL's own check goes on after one, and prints the whole
 * value again for each, which takes minutes for a large value with many faults.
 */
export function checkVariables(schema: GraphQLSchema, operation: OperationDefinitionNode, variables: object): void {
  for (const { variable, type: written } of operation.variableDefinitions ?? []) {
    const [name, type] = [variable.name.value, typeFromAST(schema, written)];
    if (!Object.hasOwn(variables, name) || !isInputType(type)) continue;
    coerceInputValue((variables as Record<string, unknown>)[name], type, (path, _value, { message }) => {
      const place = path.length > 0 ? ` at /${path.join('/')}` : '';
      const cause = message.slice(0, MAX_CAUSE_LENGTH);
      throw new LoadstoneError('invalid-request', `Variable "$${name}" got an invalid value${place}: ${cause}`);
    });
  }
}
