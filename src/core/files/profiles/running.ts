import { readdirSync, readFileSync } from 'node:fs';
import { LoadstoneError } from '../../diagnostics/errors.ts';

/** Linux keeps only 15 characters of a program's name. */
const MOD_ORGANIZER = /(?:^|[\\/])ModOrganizer\.exe?$/i;

/** Mod Organizer holds its lists in memory, and would write them back over any change. */
export async function refuseWhileModOrganizerRuns(): Promise<void> {
  if (!(await runningPrograms()).some((name) => MOD_ORGANIZER.test(name))) return;
  throw new LoadstoneError(
    'mod-organizer-running',
    'ModOrganizer.exe is running, and would undo the change. Close Mod Organizer, and try again. Nothing was changed.',
  );
}

async function runningPrograms(): Promise<string[]> {
  // There it runs under Wine or Proton. The library would need `ps`, which a small Linux lacks.
  if (process.platform === 'linux') return readdirSync('/proc').flatMap(namesOfProcess);
  const { default: listProcesses } = await import('ps-list');
  const processes = await listProcesses().catch((error: Error) => {
    const message = `Cannot tell whether Mod Organizer is running, so nothing was changed: ${error.message}`;
    throw new LoadstoneError('output-unwritable', message);
  });
  return processes.map(({ name }) => name);
}

function namesOfProcess(id: string): string[] {
  if (!/^\d+$/.test(id)) return [];
  try {
    const [program] = readFileSync(`/proc/${id}/cmdline`, 'utf8').split('\0');
    // One that has ended keeps its name until its parent asks after it, but has no command line.
    return program ? [program, readFileSync(`/proc/${id}/comm`, 'utf8').trim()] : [];
  } catch {
    return [];
  }
}
