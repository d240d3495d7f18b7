import type { Routes } from './rest.ts';

export const evaluateRoutes: Routes = () => {};
