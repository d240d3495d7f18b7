import { accountsRoutes } from './accounts.ts';
import { modsRoutes } from './mods.ts';
import { packsRoutes } from './packs.ts';
import { usesRoutes } from './uses.ts';
import { validateRoutes } from './validate.ts';
import { evaluateRoutes } from './evaluate.ts';
import { simulateRoutes } from './simulate.ts';
import { conflictsRoutes } from './conflicts.ts';
import { solveRoutes } from './solve.ts';
import { jcRunRoutes } from './jc-run.ts';
import { formsRoutes } from './forms.ts';
import { subgraphsRoutes } from './subgraphs.ts';
import type { Routes } from './rest.ts';

/** By their heading in the API docs. */
export const ROUTE_GROUPS: Readonly<Record<string, Routes>> = {
  Validating: validateRoutes,
  Evaluating: evaluateRoutes,
  Simulating: simulateRoutes,
  Mods: modsRoutes,
  Packs: packsRoutes,
  Conflicts: conflictsRoutes,
  Uses: usesRoutes,
  'JContainers documents': solveRoutes,
  'JContainers calls': jcRunRoutes,
  Forms: formsRoutes,
  Subgraphs: subgraphsRoutes,
  Accounts: accountsRoutes,
};
