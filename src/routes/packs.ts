import * as api from '../api/packs.ts';
import type { Routes } from './rest.ts';

export const packsRoutes: Routes = (rest) => {
  rest.operation('GET /packs', api.packs);
  rest.operation('GET /packs/:pack', api.pack);
  rest.operation('PUT /packs/:pack', api.savePack, { created: (saved) => saved.created });
  rest.operation('PATCH /packs/:pack', api.updatePack);
  rest.operation('GET /packs/:pack/revisions', api.revisions);
  rest.operation('GET /packs/:pack/revisions/:revision', api.revision);
  rest.operation('PUT /packs/:pack/maintainers/:account', api.addPackMaintainer);
  rest.operation('DELETE /packs/:pack/maintainers/:account', api.removePackMaintainer);
  rest.operation('PUT /packs/:pack/owner', api.transferPack);
  rest.operation('POST /packs/:pack/takedown', api.takeDownPack);
};
