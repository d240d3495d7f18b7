import type { Routes } from './rest.ts';

export const simulateRoutes: Routes = () => {};
