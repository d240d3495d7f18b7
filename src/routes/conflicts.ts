import type { Routes } from './rest.ts';

export const conflictsRoutes: Routes = () => {};
