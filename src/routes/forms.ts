import type { Routes } from './rest.ts';

export const formsRoutes: Routes = () => {};
