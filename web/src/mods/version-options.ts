import type { Option } from '../ui/fields.tsx';

export function versionOptions(versions: readonly { version: string; yanked: boolean }[] = []): Option[] {
  return versions.map(({ version, yanked }) => [version, yanked ? `${version} (withdrawn)` : version]);
}
