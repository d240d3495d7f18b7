import { z } from 'zod';
import { resolvedSchema } from '../../core/schemas.ts';
import { formDetailSchema, formQueryShape, formSummarySchema } from '../../core/forms/schemas.ts';
import { pluginInfoSchema } from './schemas.ts';
import { defineOperation } from '../../api/operation.ts';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { askPlugins } from '../../api/plugin-jobs.ts';
import { sourceSchema } from '../../api/source.ts';

export const searchForms = defineOperation({
  name: 'searchForms',
  kind: 'query',
  access: 'public',
  summary: "Search the forms of a source's plugins by name, and see who uses each",
  cost: 2000,
  input: z.strictObject({ source: sourceSchema, ...formQueryShape, ...pageInput }),
  output: z
    .object({ ...pageShape(formSummarySchema), resolved: resolvedSchema })
    .meta({ id: 'FormSummaryPage', description: 'Forms that equal the query, start with it, then hold it.' }),
  run: ({ source, ...request }, context) => askPlugins('searchForms', source, request, context),
});

export const form = defineOperation({
  name: 'form',
  kind: 'query',
  access: 'public',
  summary: "One form of a source's plugins, and who uses it",
  cost: 1000,
  input: z.strictObject({
    source: sourceSchema,
    form: z.string().min(1).max(500).describe('A FormID or an EditorID.'),
  }),
  output: formDetailSchema
    .extend({ resolved: resolvedSchema })
    .meta({ id: 'Form', description: 'All that is kept of a form.' }),
  run: ({ source, form }, context) => askPlugins('describeForm', source, form, context),
});

export const plugins = defineOperation({
  name: 'plugins',
  kind: 'query',
  access: 'public',
  summary: "A source's plugins, in load order",
  cost: 1000,
  input: z.strictObject({ source: sourceSchema, ...pageInput }),
  output: z
    .object({ ...pageShape(pluginInfoSchema), resolved: resolvedSchema })
    .meta({ id: 'PluginInfoPage', description: 'The plugins that load, then the others.' }),
  run: ({ source, ...page }, context) => askPlugins('listPlugins', source, page, context),
});
