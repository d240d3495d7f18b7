import { statSync, watch } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { sha256Of } from '../../core/files/mod-file.ts';
import { needForConflicts } from '../../core/files/needs.ts';
import { listInstalled } from '../../core/files/profiles/installed.ts';
import type { ProfileMod } from '../../core/files/profiles/mod-organizer.ts';
import type { Layer } from '../../core/files/tree.ts';

/** How long one look goes on round the mods. */
const LOOK_MS = 150;
/** A mod that has just changed is the likeliest to change again, so this many are seen to at each look. */
const LATELY_CHANGED = 4;
/** FAT keeps times to two seconds. */
const CLOCK_SLACK_MS = 2000;

/** Notices which mods have changed since they were read, by the names, sizes and times of their files. */
export class Follower {
  /** What was read of each mod, by its folder. */
  readonly kept = new Map<string, readonly Layer[]>();
  readonly #readAt = new Map<string, number>();
  readonly #stamps = new Map<string, string>();
  readonly #hinted = new Set<string>();
  readonly #watched = new Set<string>();
  #lately: string[] = [];
  #next = 0;

  /** Call it before each reading. */
  willRead(mods: readonly ProfileMod[]): void {
    const listed = new Set(mods.map(({ folder }) => folder));
    for (const folder of this.kept.keys()) if (!listed.has(folder)) this.forget(folder);
    for (const mod of mods) {
      if (!this.kept.has(mod.folder)) this.#readAt.set(mod.folder, Date.now());
      if (mod.kind === 'mod') this.#listenTo(dirname(mod.folder));
    }
  }

  forget(folder: string): void {
    this.kept.delete(folder);
    this.#stamps.delete(folder);
  }

  /** The folders that have changed, among the likely ones and the next few in turn. */
  look(mods: readonly ProfileMod[]): string[] {
    const due = new Set(mods.filter(({ folder }) => this.#lately.includes(folder)));
    const changed = this.changedAmong([...due]);
    const until = performance.now() + LOOK_MS;
    // A scanner or a backup can touch every mod, so those that do not fit in this look wait for the next.
    for (const mod of mods) {
      if (performance.now() < until && this.#hinted.delete(mod.folder)) changed.push(...this.changedAmong([mod]));
    }
    for (let left = mods.length; left > 0 && performance.now() < until; left--) {
      const mod = mods[(this.#next = (this.#next + 1) % mods.length)]!;
      if (!due.has(mod)) changed.push(...this.changedAmong([mod]));
    }
    this.#lately = [...new Set([...changed, ...this.#lately])].slice(0, LATELY_CHANGED);
    return changed;
  }

  changedAmong(mods: readonly ProfileMod[]): string[] {
    return mods.filter((mod) => this.kept.has(mod.folder) && this.#hasChanged(mod)).map(({ folder }) => folder);
  }

  #hasChanged(mod: ProfileMod): boolean {
    const { stamp, paths, newest } = surveyOf(mod);
    const earlier = this.#stamps.get(mod.folder);
    this.#stamps.set(mod.folder, stamp);
    if (earlier !== undefined) return stamp !== earlier;
    // A stamp from before the reading would have cost a second walk at the start.
    const read = new Set(this.kept.get(mod.folder)!.flatMap(({ files }) => files.map(({ path }) => path)));
    const isSame = paths.length === read.size && paths.every((path) => read.has(path));
    return !isSame || newest > this.#readAt.get(mod.folder)! - CLOCK_SLACK_MS;
  }

  /** Windows tells of changes below a folder at no cost. It may drop some, so they only say where to look first. */
  #listenTo(parent: string): void {
    if (process.platform !== 'win32' || this.#watched.has(parent)) return;
    this.#watched.add(parent);
    try {
      watch(parent, { recursive: true, persistent: false }, (_event, path) => {
        if (path) this.#hinted.add(join(parent, path.split(sep)[0]!));
      }).on('error', () => {});
    } catch {
      // A network drive may refuse. The round of the mods finds the change.
    }
  }
}

function surveyOf(mod: ProfileMod): { stamp: string; paths: string[]; newest: number } {
  try {
    const paths = listInstalled(mod, needForConflicts, () => {});
    let newest = 0;
    const lines = [...paths, ...(mod.merged ? ['vortex.deployment.json'] : [])].map((path) => {
      const stats = needForConflicts(path) !== 'path' && statSync(join(mod.folder, path), { throwIfNoEntry: false });
      if (!stats) return path;
      newest = Math.max(newest, stats.mtimeMs, stats.ctimeMs);
      return `${path} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    });
    return { stamp: sha256Of(lines.join('\n')), paths, newest };
  } catch (error) {
    // Reading it again gives the cause in words.
    return { stamp: String(error), paths: [], newest: Infinity };
  }
}
