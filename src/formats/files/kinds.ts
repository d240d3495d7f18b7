import { listed } from '../../analysis/table.ts';
import type { ConflictKind } from '../../core/conflicts/kind.ts';
import { fileOverwrites } from './overwrites.ts';
import { missingRequirements, requirementMismatches } from './requirements.ts';
import { staleFixes } from './stale-fixes.ts';

export const FILE_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'missing-requirement',
    severity: 'error',
    order: 40,
    label: 'Missing requirement',
    title: 'Missing requirements',
    meaning: 'A mod requires another that the pack lacks.',
    advice: 'Add the required mod before the one that needs it, or remove that one.',
    table: listed(missingRequirements),
  },
  {
    name: 'requirement-mismatch',
    severity: 'warning',
    order: 100,
    label: 'Requirement in another version or order',
    title: 'Requirements in another version or order',
    meaning: 'A required mod is in the pack, but in another version, or where it replaces files of its patch.',
    advice: 'Use the version that the patch requires, and put the patch after it.',
    table: listed(requirementMismatches),
  },
  {
    name: 'stale-fix',
    severity: 'warning',
    order: 105,
    label: 'Stale fix',
    title: 'Stale fixes',
    meaning: 'A fix was made from a file that an update has changed or removed since, and undoes that update.',
    advice: 'Remove the fix. If its conflict comes back, fix that again.',
    table: listed(staleFixes),
  },
  {
    name: 'file-overwrite',
    severity: 'warning',
    order: 110,
    label: 'Overwritten file',
    title: 'Overwritten files',
    meaning: 'Two mods ship one config file or plugin with different content.',
    advice: 'Check that the later mod is the one that should win. If not, swap the two mods.',
    table: listed(fileOverwrites),
  },
];
