import { z } from 'zod';
import { QUESTION_OPERATIONS } from '../api/questions.ts';
import { sha256Of } from '../core/files/mod-file.ts';
import { knownFormats } from '../core/format.ts';
import { isUnchanged } from './etag.ts';
import type { Routes } from './rest.ts';

/** The formats' questions, by their heading in the API docs. */
export const QUESTION_ROUTES = Object.fromEntries(
  QUESTION_OPERATIONS.map(({ heading }): [string, Routes] => [
    heading,
    (rest) => {
      for (const operation of QUESTION_OPERATIONS) {
        if (operation.heading === heading) rest.operation(operation.route, operation);
      }
    },
  ]),
);

export const editorSchemaRoutes: Routes = async (rest) => {
  for (const format of knownFormats()) {
    for (const { name, describes, schema } of (await format.editorSchemas?.()) ?? []) {
      const json = JSON.stringify(schema);
      const tag = sha256Of(json).slice(0, 32);
      rest.raw(`GET /schemas/${name}.json`, {
        name: `${name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}JsonSchema`,
        summary: `The JSON Schema of ${describes}, for editors`,
        access: 'public',
        input: z.strictObject({}),
        responses: { 200: { 'application/json': z.record(z.string(), z.unknown()) } },
        handle(_input, _context, _request, reply) {
          if (isUnchanged(reply, tag)) return '';
          void reply.type('application/json; charset=utf-8');
          return json;
        },
      });
    }
  }
};
