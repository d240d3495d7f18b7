import { evaluateBatch, evaluateDuration, evaluateVariables, variableFacts, variableFiles } from '../formats/daf/variables/questions.ts';
import { readerOf } from '../api/input-reader.ts';
import type { Routes } from './rest.ts';
import { listSerializerOf, serializerOf } from './serializer.ts';

export const evaluateRoutes: Routes = (rest) => {
  const one = { serialize: serializerOf(evaluateVariables.output), quick: true };
  rest.operation('POST /evaluate', evaluateVariables, { ...one, readInput: readerOf(evaluateVariables.input) });
  rest.operation('POST /evaluate/duration', evaluateDuration, { ...one, readInput: readerOf(evaluateDuration.input) });
  rest.operation('POST /evaluate/batch', evaluateBatch, {
    readInput: readerOf(evaluateBatch.input),
    serialize: listSerializerOf(evaluateBatch.output, 'results'),
  });
  rest.operation('POST /evaluate/facts', variableFacts);
  rest.operation('POST /evaluate/files', variableFiles);
};
