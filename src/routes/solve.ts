import type { Routes } from './rest.ts';

export const solveRoutes: Routes = () => {};
