import { accountsRoutes } from './accounts.ts';
import { conflictsRoutes } from './conflicts.ts';
import { modsRoutes } from './mods.ts';
import { packsRoutes } from './packs.ts';
import { editorSchemaRoutes, QUESTION_ROUTES } from './questions.ts';
import type { Routes } from './rest.ts';
import { usesRoutes } from './uses.ts';
import { validateRoutes } from './validate.ts';

/** By their heading in the API docs. */
export const ROUTE_GROUPS: Readonly<Record<string, Routes>> = {
  Validating: validateRoutes,
  ...QUESTION_ROUTES,
  'Schemas for editors': editorSchemaRoutes,
  Mods: modsRoutes,
  Packs: packsRoutes,
  Conflicts: conflictsRoutes,
  Uses: usesRoutes,
  Accounts: accountsRoutes,
};
