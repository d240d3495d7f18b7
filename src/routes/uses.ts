import type { Routes } from './rest.ts';

export const usesRoutes: Routes = () => {};
