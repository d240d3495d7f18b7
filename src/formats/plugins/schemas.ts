import { z } from 'zod';

const pluginStatusSchema = z.enum(['loaded', 'unlisted', 'damaged', 'unread']).meta({
  id: 'PluginStatus',
  description:
    "loaded: its forms count. unlisted: the pack's load order leaves it out. " +
    'damaged: it has an error of its own. unread: its content is not known.',
});

const pluginContentsSchema = z
  .object({
    game: z.enum(['skyrim', 'fallout4']).meta({ id: 'PluginGame', description: "The game of a plugin's header." }),
    headerVersion: z.number(),
    author: z.string(),
    description: z.string(),
    master: z.boolean().describe('By its flag or its extension.'),
    light: z.boolean().describe('By its flag or its extension.'),
    localized: z.boolean(),
    masters: z.array(z.string()),
    records: z.int(),
    overrides: z.int().describe("Records under a master's name, injected ones among them."),
    deleted: z.int(),
    types: z.array(
      z
        .object({ type: z.string(), records: z.int() })
        .meta({ id: 'RecordTypeCount', description: 'How many records of one type a plugin holds.' }),
    ),
  })
  .meta({ id: 'PluginContents', description: "A plugin's header and totals." });

export const pluginInfoSchema = z
  .object({
    name: z.string(),
    mod: z.string().nullable().describe('Null for unsaved files.'),
    status: pluginStatusSchema,
    position: z.int().nullable().describe('From 0, among the plugins at hand. Null unless it is loaded.'),
    contents: pluginContentsSchema.nullable().describe('Null if it is damaged or unread.'),
  })
  .meta({ id: 'PluginInfo', description: 'A plugin directly in Data.' });

export type PluginInfo = z.infer<typeof pluginInfoSchema>;
