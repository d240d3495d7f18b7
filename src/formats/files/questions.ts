import { z } from 'zod';
import { perSet } from '../../core/config-set.ts';
import { resolvedSchema } from '../../core/schemas.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { decodeText } from '../../core/files/text.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { describeFile, notStored } from '../../registry/mods/files.ts';
import { versionFileSchema } from '../../registry/mods/schemas.ts';
import { pageOfList } from '../../registry/pages.ts';
import { lookupSchema } from '../../registry/schemas.ts';
import { defineOperation } from '../../api/operation.ts';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { sourceSchema } from '../../api/source.ts';

const sourceFileSchema = z
  .object({
    ...versionFileSchema.shape,
    mod: z.string().nullable().describe('The mod that supplies it. Null for an unsaved file.'),
    overwrote: z.array(z.string()).describe('The mods whose files of this path it replaces, the strongest first.'),
  })
  .meta({ id: 'SourceFile', description: 'A file of the Data folder that a source gives.' });

export const sourceFiles = defineOperation({
  name: 'sourceFiles',
  kind: 'query',
  access: 'public',
  summary: 'List the files that win in a source, by path',
  cost: 2000,
  input: z.strictObject({
    source: sourceSchema,
    under: lookupSchema.optional().describe('Only below this folder.'),
    kind: versionFileSchema.shape.kind.optional(),
    ...pageInput,
  }),
  output: z
    .object({ ...pageShape(sourceFileSchema), resolved: resolvedSchema })
    .meta({ id: 'SourceFilePage', description: "One page of a source's files." }),
  run: async ({ source, under = '', kind, ...request }, { registry, caller }) => {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    const folder = foldPath(under.replaceAll('\\', '/')).replace(/(?<=[^/])$/, '/');
    const found = sortedFiles(set).filter(
      (entry) => entry.key.startsWith(folder) && entry.kind === (kind ?? entry.kind),
    );
    const page = pageOfList(request, found);
    return { ...page, items: page.items.map(({ file }) => describe(file)), resolved };
  },
});

export const sourceFile = defineOperation({
  name: 'sourceFile',
  kind: 'query',
  access: 'public',
  summary: "A text file of a source, as an editor shows it. Diagnostics' lines and columns count in this text",
  cost: 5000,
  input: z.strictObject({
    source: sourceSchema,
    path: lookupSchema,
    mod: lookupSchema.optional().describe("This mod's file, even if another replaces it."),
  }),
  output: z
    .object({
      ...sourceFileSchema.shape,
      content: z.string(),
      encoding: z.string().describe('How it was saved: utf-8, utf-16le, utf-16be or windows-1252.'),
      byteOrderMark: z.boolean(),
      resolved: resolvedSchema,
    })
    .meta({ id: 'SourceText', description: 'A text file, decoded.' }),
  run: async ({ source, path, mod }, { registry, caller }) => {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    let file = set.tree.get(path);
    while (file && mod !== undefined && file.mod !== mod) file = file.overwrote;
    if (!file) {
      const from = mod === undefined ? '' : ` from the mod ${quote(mod)}`;
      throw new LoadstoneError('file-not-found', `The source has no file ${quote(path)}${from}.`);
    }
    if (!file.bytes) throw notStored(describeFile(file));
    const { text, ...saved } = decodeText(file.bytes);
    return { ...describe(file), content: text, ...saved, resolved };
  },
});

const sortedFiles = perSet(({ tree }) =>
  Array.from(tree.files(), (file) => ({ key: foldPath(file.path), kind: describeFile(file).kind, file })).sort(
    (a, b) => (a.key < b.key ? -1 : 1),
  ),
);

function describe(file: TreeFile): z.infer<typeof sourceFileSchema> {
  const overwrote: string[] = [];
  for (let under = file.overwrote; under; under = under.overwrote) overwrote.push(under.mod!);
  return { ...describeFile(file), mod: file.mod, overwrote };
}
