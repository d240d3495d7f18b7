import type { Routes } from './rest.ts';

export const modsRoutes: Routes = () => {};
