import { z } from 'zod';
import * as api from '../api/mods.ts';
import { asBuffer } from '../core/files/text.ts';
import { lookupSchema } from '../registry/schemas.ts';
import { asAttachment, zipOf } from './attachment.ts';
import { isUnchanged } from './etag.ts';
import { addPublishRoute } from './publish.ts';
import { BYTES, type Routes } from './rest.ts';

export const modsRoutes: Routes = async (rest) => {
  rest.operation('GET /mods', api.mods);
  rest.operation('POST /mods', api.createMods, { created: () => true });
  rest.operation('GET /mods/:mod', api.mod);
  rest.operation('PATCH /mods/:mod', api.updateMod);
  rest.operation('PUT /mods/:mod/maintainers/:account', api.addModMaintainer);
  rest.operation('DELETE /mods/:mod/maintainers/:account', api.removeModMaintainer);
  rest.operation('PUT /mods/:mod/owner', api.transferMod);
  rest.operation('POST /mods/:mod/takedown', api.takeDownMod);

  rest.operation('GET /mods/:mod/versions', api.versions);
  rest.operation('GET /mods/:mod/versions/:version', api.version);
  await addPublishRoute(rest);
  rest.operation('GET /mods/:mod/diff', api.diff);
  rest.operation('PUT /mods/:mod/versions/:version/yank', api.yank);
  rest.operation('DELETE /mods/:mod/versions/:version/yank', api.restore);
  rest.operation('GET /mods/:mod/versions/:version/diagnostics', api.versionDiagnostics);
  rest.operation('GET /mods/:mod/versions/:version/files', api.versionFiles);

  rest.raw('GET /mods/:mod/versions/:version/files/*path', {
    name: 'downloadFile',
    summary: 'The uploaded bytes of a file, exactly',
    access: 'public',
    input: z.strictObject({ mod: lookupSchema, version: lookupSchema, path: z.string() }),
    responses: { 200: { 'application/octet-stream': BYTES } },
    handle: async ({ path, ...pin }, { registry, caller }, _request, reply) => {
      const file = await registry.files.download(pin, path, caller);
      if (isUnchanged(reply, file.tag)) return '';
      const bytes = await file.read();
      asAttachment(reply, file.name, 'application/octet-stream');
      return asBuffer(bytes);
    },
  });

  rest.raw('GET /mods/:mod/versions/:version/configs.zip', {
    name: 'downloadConfigs',
    summary: "A version's stored files as a zip that a mod manager can install. Plugins and assets are not in it",
    access: 'public',
    input: z.strictObject({ mod: lookupSchema, version: lookupSchema }),
    responses: { 200: { 'application/zip': BYTES } },
    handle: async (pin, { registry, caller }, _request, reply) => {
      const configs = await registry.files.downloadAll(pin, caller);
      if (isUnchanged(reply, configs.tag)) return '';
      const files = await configs.read();
      asAttachment(reply, `${configs.name}.zip`, 'application/zip');
      return zipOf(files);
    },
  });

  rest.operation('GET /files/:sha256', api.filesByHash);
  rest.operation('POST /files/known', api.knownHashes);
};
