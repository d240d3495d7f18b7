import type { Routes } from './rest.ts';

export const packsRoutes: Routes = () => {};
