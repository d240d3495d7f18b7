import { z } from 'zod';
import { perSet } from '../../core/config-set.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { versionFileSchema } from '../../core/files/schemas.ts';
import { decodeText } from '../../core/files/text.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { describeFile, notStored } from '../../core/files/version-file.ts';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { pageFrom } from '../../core/paging.ts';
import { defineQuestion } from '../../core/question.ts';

const lookupSchema = z.string().max(1000);

const sourceFileSchema = z
  .object({
    ...versionFileSchema.shape,
    mod: z.string().nullable().describe('The mod that supplies it. Null for an unsaved file.'),
    overwrote: z.array(z.string()).describe('The mods whose files of this path it replaces, the strongest first.'),
  })
  .meta({ id: 'SourceFile', description: 'A file of the Data folder that a source gives.' });

const heading = 'Files of a source';

export const sourceFiles = defineQuestion({
  route: 'POST /source/files',
  heading,
  summary: 'List the files that win in a source, by path',
  cost: 2000,
  input: z.strictObject({
    under: lookupSchema.optional().describe('Only below this folder.'),
    kind: versionFileSchema.shape.kind.optional(),
    ...pageInput,
  }),
  output: { id: 'SourceFilePage', description: "One page of a source's files.", shape: pageShape(sourceFileSchema) },
  isQuick: () => true,
  answer(set, { under = '', kind, ...request }) {
    const folder = foldPath(under.replaceAll('\\', '/')).replace(/(?<=[^/])$/, '/');
    const found = sortedFiles(set).filter(
      (entry) => entry.key.startsWith(folder) && entry.kind === (kind ?? entry.kind),
    );
    const page = pageFrom(found, request);
    return { ...page, items: page.items.map(({ file }) => describe(file)) };
  },
});

export const sourceFile = defineQuestion({
  route: 'POST /source/file',
  heading,
  summary: "A text file of a source, as an editor shows it. Diagnostics' lines and columns count in this text",
  cost: 5000,
  input: z.strictObject({
    path: lookupSchema,
    mod: lookupSchema.optional().describe("This mod's file, even if another replaces it."),
  }),
  output: {
    id: 'SourceText',
    description: 'A text file, decoded.',
    shape: {
      ...sourceFileSchema.shape,
      content: z.string(),
      encoding: z.string().describe('How it was saved: utf-8, utf-16le, utf-16be or windows-1252.'),
      byteOrderMark: z.boolean(),
    },
  },
  isQuick: () => true,
  answer(set, { path, mod }) {
    let file = set.tree.get(path);
    while (file && mod !== undefined && file.mod !== mod) file = file.overwrote;
    if (!file) {
      const from = mod === undefined ? '' : ` from the mod ${quote(mod)}`;
      throw new LoadstoneError('file-not-found', `The source has no file ${quote(path)}${from}.`);
    }
    if (!file.bytes) throw notStored(describeFile(file));
    const { text, ...saved } = decodeText(file.bytes);
    return { ...describe(file), content: text, ...saved };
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
