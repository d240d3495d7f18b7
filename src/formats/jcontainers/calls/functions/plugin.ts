import { USER_FOLDER } from '../game-files.ts';
import { fileExists, folderContents, removeFile } from '../json-files.ts';
import { define, text, type JcFunction } from './signature.ts';

export const PLUGIN_FUNCTIONS: readonly JcFunction[] = [
  define('JContainers.isInstalled', [], 'bool', 'True.', () => true),
  define('JContainers.APIVersion', [], 'int', '4, as in JContainers 4.2.', () => 4),
  define('JContainers.featureVersion', [], 'int', '2, as in JContainers 4.2.', () => 2),
  define(
    'JContainers.userDirectory',
    [],
    'string',
    'The JCUser folder of a player named Player. It starts empty in each run.',
    () => `${USER_FOLDER}/`,
  ),
  define('JContainers.fileExistsAtPath', [text('file')], 'bool', 'Whether there is such a file or folder.', fileExists),
  define(
    'JContainers.contentsOfDirectoryAtPath',
    [text('directoryPath'), text('extension', '')],
    'string[]',
    'The folder’s files and folders, each with its path in front. The extension has its dot, and its case counts.',
    folderContents,
  ),
  define(
    'JContainers.removeFileAtPath',
    [text('path')],
    null,
    'Deletes a file or a whole folder, for the rest of the run.',
    removeFile,
  ),
];
