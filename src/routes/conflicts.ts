import { z } from 'zod';
import * as api from '../api/conflicts.ts';
import { asAttachment, zipOf } from './attachment.ts';
import { BYTES, type Routes } from './rest.ts';

const REPORTS = [
  { format: 'markdown', name: 'conflictReportMarkdown', extension: 'md', type: 'text/markdown' },
  { format: 'csv', name: 'conflictReportCsv', extension: 'csv', type: 'text/csv' },
] as const;

export const conflictsRoutes: Routes = async (rest) => {
  await findingRoutes(rest);
  rest.operation('GET /packs/:pack/conflicts/changes', api.conflictChanges);
  rest.operation('POST /packs/:pack/conflicts/dry-run', api.conflictDryRun, { query: ['revision', 'kind', 'limit'] });
  rest.operation('POST /packs/:pack/conflicts/:id/fix', api.addConflictFix, {
    query: ['revision'],
    created: () => true,
  });
};

/** Those that need no history of revisions, which a profile on disk has too. */
export const findingRoutes: Routes = (rest) => {
  rest.operation('GET /packs/:pack/conflicts', api.conflicts);
  rest.operation('GET /packs/:pack/conflicts/summary', api.conflictSummary);
  rest.operation('GET /packs/:pack/conflicts/:id', api.conflict);
  rest.operation('PUT /packs/:pack/conflicts/:id/review', api.reviewConflict, { query: ['revision'] });
  rest.operation('DELETE /packs/:pack/conflicts/:id/review', api.removeConflictReview);
  rest.operation('GET /packs/:pack/conflicts/:id/fix', api.conflictFix);

  rest.raw('GET /packs/:pack/conflicts/:id/fix.zip', {
    name: 'conflictFixArchive',
    summary: 'The override mod that settles a finding, to install last',
    access: 'public',
    input: api.conflictFix.input,
    responses: { 200: { 'application/zip': BYTES } },
    async handle(input, context, _request, reply) {
      const fix = await api.conflictFix.run(input, context);
      asAttachment(reply, `${fix.name}.zip`, 'application/zip');
      return zipOf(fix.files.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') })));
    },
  });

  for (const { format, name, extension, type } of REPORTS) {
    rest.raw(`GET /packs/:pack/conflicts/report.${extension}`, {
      name,
      summary: `A pack's conflicts as a .${extension} file`,
      access: 'public',
      input: api.conflictReport.input.omit({ format: true }),
      responses: { 200: { [type]: z.string() } },
      async handle(input, context, _request, reply) {
        const { text, resolved } = await api.conflictReport.run({ ...input, format }, context);
        const fileName = `${resolved.pack}-${resolved.revision}-conflicts.${extension}`;
        asAttachment(reply, fileName, `${type}; charset=utf-8`);
        return text;
      },
    });
  }
};
