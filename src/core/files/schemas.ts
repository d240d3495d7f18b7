import { z } from 'zod';
import { CODE_PAGES } from './code-pages.ts';
import { MAX_FILES, MAX_INSTALLER_OPTIONS } from './limits.ts';

const BASE64 = /^[\w+/\r\n-]*={0,2}\s*$/;

export const fileInputSchema = z
  .strictObject({
    path: z.string().describe('Relative to Data. A Data prefix, a wrapping folder and backslashes are accepted.'),
    content: z.string().optional().describe('Its text, which is stored as UTF-8.'),
    base64: z
      .string()
      .refine((text) => BASE64.test(text), 'This is not base64')
      .optional()
      .describe('Its exact bytes.'),
    sha256: z
      .string()
      .regex(/^[0-9a-fA-F]{64}$/, 'A SHA-256 is 64 hexadecimal digits')
      .optional()
      .describe('With size: an asset, or content that the caller may already read.'),
    size: z.number().min(0).max(Number.MAX_SAFE_INTEGER).multipleOf(1).optional().describe('In bytes.'),
  })
  .refine(
    ({ content, base64, sha256, size }) =>
      [content, base64, sha256].filter((form) => form !== undefined).length === 1 &&
      (sha256 === undefined) === (size === undefined),
    'A file has exactly one of: content, base64, or sha256 with size',
  )
  .meta({ id: 'FileInput', description: 'A file, by its text, its bytes or its hash.' });

export const fileInputsSchema = z.array(fileInputSchema).max(MAX_FILES);

const optionNames = z.array(z.string().max(2000)).max(MAX_INSTALLER_OPTIONS).optional();

/** Spread its `shape` into a request that takes files. */
export const uploadOptionsSchema = z.strictObject({
  root: z.string().optional().describe('Which folder is Data, where there are several. "." is the top.'),
  select: optionNames.describe('FOMOD options to install, by id or name, beside those that the installer chooses.'),
  deselect: optionNames.describe('FOMOD options to leave out, though the installer would choose them.'),
  codePage: z
    .int()
    .refine((number) => CODE_PAGES.includes(number), `A code page is one of ${CODE_PAGES.join(', ')}`)
    .optional()
    .describe("The code page of the Windows that wrote the plugins' and the zip's names. 1252 unless given."),
});

const installerOptionSchema = z
  .object({
    id: z.string().describe('Step/Group/Option: what select and deselect take.'),
    name: z.string(),
    description: z.string(),
    type: z
      .enum(['required', 'recommended', 'optional', 'could-be-usable', 'not-usable'])
      .meta({ id: 'InstallerOptionType', description: 'What the installer says of an option, under this choice.' }),
    selected: z.boolean(),
  })
  .meta({ id: 'InstallerOption', description: 'One box to tick in a FOMOD installer.' });

const installerGroupSchema = z
  .object({
    step: z.string(),
    name: z.string(),
    type: z
      .enum(['exactly-one', 'at-most-one', 'at-least-one', 'all', 'any'])
      .meta({ id: 'InstallerGroupType', description: 'How many of its options are chosen.' }),
    visible: z.boolean().describe('Whether its step is shown under this choice.'),
    options: z.array(installerOptionSchema),
  })
  .meta({ id: 'InstallerGroup', description: 'One question of a FOMOD installer.' });

export const installerSchema = z
  .object({
    name: z.string(),
    groups: z.array(installerGroupSchema),
    selected: z.array(z.string()).describe('The ids of the options that were installed.'),
    assumptions: z.array(z.string()).describe('What the installer asked about the game, and the answer it was given.'),
  })
  .meta({ id: 'Installer', description: 'A FOMOD installer, and the choice that was made in it.' });

export const uploadedFileSchema = z
  .object({
    path: z.string(),
    sha256: z.string(),
    size: z.number(),
    kind: z
      .enum(['text', 'indexed', 'asset'])
      .meta({ id: 'UploadedFileKind', description: 'text is stored. Of a plugin or game archive, an index is kept.' }),
    content: z.string().optional().describe('Of a text file: what an editor shows.'),
    base64: z.string().optional().describe('The exact bytes, where content as UTF-8 would not give them back.'),
    encoding: z.string().optional().describe('Of a text file with base64: utf-8, utf-16le, utf-16be or windows-1252.'),
    byteOrderMark: z.boolean().optional().describe('Given with encoding.'),
  })
  .meta({ id: 'UploadedFile', description: 'A file as it would be installed.' });

export const versionFileSchema = z
  .object({
    path: z.string().describe('Relative to Data.'),
    sha256: z.string(),
    size: z.number(),
    kind: z.enum(['stored', 'indexed', 'asset']).meta({
      id: 'FileKind',
      description: 'stored: it can be downloaded. indexed: a plugin or game archive. asset: only its hash is known.',
    }),
  })
  .meta({ id: 'VersionFile', description: 'One file of a version.' });

export type VersionFile = z.infer<typeof versionFileSchema>;
export type FileInput = z.infer<typeof fileInputSchema>;
export type UploadOptions = z.infer<typeof uploadOptionsSchema>;
export type Installer = z.infer<typeof installerSchema>;
export type InstallerGroup = z.infer<typeof installerGroupSchema>;
export type InstallerOption = z.infer<typeof installerOptionSchema>;
export type UploadedFile = z.infer<typeof uploadedFileSchema>;
