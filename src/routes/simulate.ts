import { z } from 'zod';
import { eventsInUse, gameEvents, presets, simulate } from '../formats/daf/simulation/questions.ts';
import { PRESET_JSON_SCHEMA } from '../formats/daf/json-schemas/preset.ts';
import { VARIABLES_JSON_SCHEMA } from '../formats/daf/json-schemas/variables.ts';
import { sha256Of } from '../core/files/mod-file.ts';
import { isUnchanged } from './etag.ts';
import type { Routes } from './rest.ts';

const JSON_SCHEMAS = [
  { file: 'preset', describes: 'presets', schema: PRESET_JSON_SCHEMA },
  { file: 'variables', describes: 'variable files', schema: VARIABLES_JSON_SCHEMA },
];

export const simulateRoutes: Routes = (rest) => {
  rest.operation('POST /simulate', simulate);
  rest.operation('POST /simulate/presets', presets);
  rest.operation('POST /simulate/events-in-use', eventsInUse);
  rest.operation('GET /simulate/events', gameEvents);

  for (const { file, describes, schema } of JSON_SCHEMAS) {
    const json = JSON.stringify(schema);
    const tag = sha256Of(json).slice(0, 32);
    rest.raw(`GET /schemas/${file}.json`, {
      name: `${file}JsonSchema`,
      summary: `The JSON Schema of DAF ${describes}, for editors`,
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
};
