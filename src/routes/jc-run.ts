import { jcFunctions, jcRun } from '../formats/jcontainers/calls/questions.ts';
import type { Routes } from './rest.ts';

export const jcRunRoutes: Routes = (rest) => {
  rest.operation('POST /jc/run', jcRun);
  rest.operation('GET /jc/functions', jcFunctions);
};
