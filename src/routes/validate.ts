import type { Routes } from './rest.ts';

export const validateRoutes: Routes = () => {};
