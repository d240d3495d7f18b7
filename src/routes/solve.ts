import { documentChildren, documents, solve, solveMany, solveSetters } from '../formats/jcontainers/documents/questions.ts';
import type { Routes } from './rest.ts';

export const solveRoutes: Routes = (rest) => {
  rest.operation('POST /solve', solve);
  rest.operation('POST /solve/many', solveMany);
  rest.operation('POST /solve/setters', solveSetters);
  rest.operation('POST /solve/children', documentChildren);
  rest.operation('POST /solve/documents', documents);
};
