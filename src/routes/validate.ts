import { checkOptionsSchema, reportOn, validate } from '../api/validate.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { uploadOptionsSchema } from '../core/files/schemas.ts';
import { parseInput } from '../core/input.ts';
import type { Routes } from './rest.ts';
import { keepSweepingSpools } from './spool-folders.ts';
import { acceptUploads, hasUploadBody, receiveUpload, UPLOAD_BODIES } from './upload.ts';

export const validateRoutes: Routes = async (rest) => {
  await acceptUploads(rest);
  keepSweepingSpools(rest.app);
  rest.raw('POST /validate', {
    ...validate,
    input: uploadOptionsSchema.extend({ includeFiles: checkOptionsSchema.shape.includeFiles }),
    body: { 'application/json': validate.input, ...UPLOAD_BODIES },
    responses: { 200: { 'application/json': validate.output } },
    async handle(query, context, request) {
      if (!hasUploadBody(request)) {
        const { body = {} } = request;
        const isObject = typeof body === 'object' && body !== null && !Array.isArray(body);
        return validate.run(parseInput(validate.input, isObject ? { ...query, ...body } : body), context);
      }
      const { includeFiles } = query;
      const { upload, fields } = await receiveUpload(request, query, context.workers, includeFiles);
      if (upload.files.length === 0 && !upload.installer) throw new LoadstoneError('no-files', 'The archive is empty.');
      const { behavior, modName } = parseInput(checkOptionsSchema.omit({ includeFiles: true }), fields);
      return reportOn(upload, { behavior, modName, includeFiles }, context.workers);
    },
  });
};
