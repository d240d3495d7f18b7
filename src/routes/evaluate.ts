import { evaluateBatch, evaluateDuration, evaluateVariables, variableFacts, variableFiles } from '../api/evaluate.ts';
import type { Routes } from './rest.ts';

export const evaluateRoutes: Routes = (rest) => {
  rest.operation('POST /evaluate', evaluateVariables, { compileAnswer: true });
  rest.operation('POST /evaluate/duration', evaluateDuration, { compileAnswer: true });
  rest.operation('POST /evaluate/batch', evaluateBatch, { compileAnswer: true });
  rest.operation('POST /evaluate/facts', variableFacts);
  rest.operation('POST /evaluate/files', variableFiles);
};
