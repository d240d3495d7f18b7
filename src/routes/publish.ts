import { z } from 'zod';
import { publish } from '../api/mods.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { parseInput } from '../core/input.ts';
import { MAX_REQUIRES } from '../registry/limits.ts';
import type { Publication } from '../registry/mods/schemas.ts';
import { pinOf } from '../registry/names.ts';
import type { Rest } from './rest.ts';
import { acceptUploads, hasUploadBody, receiveUpload, UPLOAD_BODIES } from './upload.ts';

const withoutFiles = publish.input.omit({ files: true });
const body = publish.input.omit({ mod: true, version: true });

/** An archive has no room for anything but files, so every other field may also come in the query. */
const fromUrl = withoutFiles.extend({
  requires: z.array(z.string()).max(MAX_REQUIRES).optional().describe('Each as mod@version.'),
});

export async function addPublishRoute(rest: Rest): Promise<void> {
  await acceptUploads(rest);
  const answer = { 'application/json': publish.output };
  rest.raw('PUT /mods/:mod/versions/:version', {
    name: publish.name,
    summary: publish.summary,
    access: publish.access,
    input: fromUrl,
    body: { 'application/json': body, ...UPLOAD_BODIES },
    responses: { 200: answer, 201: answer },
    handle: async ({ requires, ...url }, context, request, reply) => {
      const { registry, workers, caller } = context;
      const given = requires ? { ...url, requires: requires.map(pinOf) } : url;
      let publication: Publication;
      if (hasUploadBody(request)) {
        await registry.publishing.checkMayPublish(url.mod, caller);
        const { upload, fields } = await receiveUpload(request, url, workers);
        const input = parseInput(withoutFiles, merged(given, typedFields(fields)));
        publication = await registry.publishing.publish({ ...input, upload, details: input }, caller, workers);
      } else {
        publication = await publish.run(parseInput(publish.input, merged(given, request.body ?? {})), context);
      }
      void reply.code(publication.created ? 201 : 200);
      return publication;
    },
  });
}

/** A form has only text. */
function typedFields(fields: Record<string, unknown>): object {
  const typed = Object.entries(fields).map(([name, value]): [string, unknown] => {
    if (name === 'requires') return [name, [value].flat(2).map((pin) => (typeof pin === 'string' ? pinOf(pin) : pin))];
    // A browser sends each line break of a field as CRLF.
    if (name === 'description' && typeof value === 'string') return [name, value.replaceAll('\r\n', '\n')];
    const isFlag = (name === 'private' || name === 'allowErrors') && (value === 'true' || value === 'false');
    return [name, isFlag ? value === 'true' : value];
  });
  return Object.fromEntries(typed);
}

function merged(url: object, fields: unknown): unknown {
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) return fields;
  const twice = Object.keys(url).find((name) => Object.hasOwn(fields, name));
  if (twice) throw new LoadstoneError('invalid-request', `"${twice}" is given both in the URL and in the body.`);
  return { ...fields, ...url };
}
