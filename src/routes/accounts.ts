import type { Routes } from './rest.ts';

export const accountsRoutes: Routes = () => {};
