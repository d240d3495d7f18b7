import { z } from 'zod';
import { formDetailSchema, formQueryShape, formSummarySchema } from '../../core/forms/schemas.ts';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { defineQuestion } from '../../core/question.ts';
import * as answers from './answers.ts';
import { pluginInfoSchema } from './schemas.ts';

/** A source's first question reads every config for its uses. */
const isQuick = (): boolean => false;

const heading = 'Forms';

export const searchForms = defineQuestion({
  route: 'POST /forms/search',
  heading,
  summary: "Search the forms of a source's plugins by name, and see who uses each",
  cost: 2000,
  input: z.strictObject({ ...formQueryShape, ...pageInput }),
  output: {
    id: 'FormSummaryPage',
    description: 'Forms that equal the query, start with it, then hold it.',
    shape: pageShape(formSummarySchema),
  },
  isQuick,
  answer: answers.searchForms,
});

export const form = defineQuestion({
  route: 'POST /forms/lookup',
  heading,
  summary: "One form of a source's plugins, and who uses it",
  cost: 1000,
  input: z.strictObject({
    form: z.string().min(1).max(500).describe('A FormID or an EditorID.'),
  }),
  output: { id: 'Form', description: 'All that is kept of a form.', shape: formDetailSchema.shape },
  isQuick,
  answer: (set, { form }) => answers.describeForm(set, form),
});

export const plugins = defineQuestion({
  route: 'POST /forms/plugins',
  heading,
  summary: "A source's plugins, in load order",
  cost: 1000,
  input: z.strictObject({ ...pageInput }),
  output: {
    id: 'PluginInfoPage',
    description: 'The plugins that load, then the others.',
    shape: pageShape(pluginInfoSchema),
  },
  isQuick,
  answer: answers.listPlugins,
});
