import { uses } from '../api/uses.ts';
import type { Routes } from './rest.ts';

export const usesRoutes: Routes = (rest) => {
  rest.operation('GET /uses', uses);
};
