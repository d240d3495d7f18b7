import type { Routes } from './rest.ts';

export const jcRunRoutes: Routes = () => {};
