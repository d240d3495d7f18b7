import { exportSubgraphs, races, resolveSubgraph, subgraphEntries } from '../formats/subgraphs/questions.ts';
import type { Routes } from './rest.ts';

export const subgraphsRoutes: Routes = (rest) => {
  rest.operation('POST /subgraphs/resolve', resolveSubgraph);
  rest.operation('POST /subgraphs/races', races);
  rest.operation('POST /subgraphs/entries', subgraphEntries);
  rest.operation('POST /subgraphs/export', exportSubgraphs);
};
