import { evaluateBatch, evaluateDuration, evaluateVariables, variableFacts, variableFiles } from '../api/evaluate.ts';
import type { Routes } from './rest.ts';

export const evaluateRoutes: Routes = (rest) => {
  rest.operation('POST /evaluate', evaluateVariables, { quick: true });
  rest.operation('POST /evaluate/duration', evaluateDuration, { quick: true });
  rest.operation('POST /evaluate/batch', evaluateBatch, { quick: true });
  rest.operation('POST /evaluate/facts', variableFacts);
  rest.operation('POST /evaluate/files', variableFiles);
};
