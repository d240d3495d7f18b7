import type { Routes } from './rest.ts';

export const subgraphsRoutes: Routes = () => {};
