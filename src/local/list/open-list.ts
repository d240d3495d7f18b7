import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Reviews } from '../../analysis/reviews.ts';
import type { ConfigSet } from '../../core/config-set.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { installedFixes, type InstalledFix } from '../../core/files/profiles/fix-mods.ts';
import { readModlist } from '../../core/files/profiles/installed.ts';
import { ReadCache } from '../../core/files/profiles/read-cache.ts';
import { locate, type LocatedList } from '../locate.ts';
import type { Health, ListChange, News, ThreadSettings } from '../protocol.ts';
import { assess, compare, type Assessment, type Step } from './assessment.ts';
import { Follower } from './follower.ts';
import { StoredReviews } from './stored-reviews.ts';

const MIN_REST_MS = 500;
/** After a look at the disk, rest this many times as long. */
const REST_FACTOR = 3;
/** The disk is left alone this long after the last sign of a page, so that a game has it to itself. */
const WATCHED_MS = 5000;
const PROGRESS_MS = 100;
const FILL_IN_MS = 500;
const KEPT_CHANGES = 10;

/** The list as it was read at one time. */
export interface Reading {
  readonly revision: number;
  readonly located: LocatedList;
  readonly set: ConfigSet;
  readonly warnings: readonly string[];
  readonly fixes: readonly InstalledFix[];
}

/** Reads a list, keeps up with the disk, and tells of its health. */
export class OpenList {
  readonly reviews: StoredReviews;
  readonly #settings: ThreadSettings;
  readonly #tell: (news: News) => void;
  readonly #follower = new Follower();
  /** It spares the files that have not changed in a mod that has, such as Vortex's whole Data folder. */
  #cache: ReadCache | undefined;
  #reading: Reading | undefined;
  #failure: LoadstoneError | undefined;
  /** What the last finished assessment was of. */
  #assessed: ConfigSet | undefined;
  #changes: ListChange[] = [];
  #assessment: symbol | undefined;
  #watchedAt = 0;
  #progressAt = 0;

  constructor(settings: ThreadSettings, tell: (news: News) => void) {
    this.#settings = settings;
    this.#tell = tell;
    this.reviews = new StoredReviews(settings.stateFolder, settings.place);
  }

  /** The last that could be read. */
  get reading(): Reading {
    if (!this.#reading) throw this.#failure!;
    return this.#reading;
  }

  start(): void {
    this.#catchUp(() => []);
    void this.#follow();
  }

  markWatched(): void {
    this.#watchedAt = Date.now();
  }

  /** Before and after a change to the disk: sees to the list itself, and to these mods, at once. */
  refresh(names: readonly (string | null)[] = []): Reading {
    this.#catchUp(({ mods }) => this.#follower.changedAmong(mods.filter(({ name }) => names.includes(name))));
    if (this.#failure) throw this.#failure;
    return this.reading;
  }

  /** Starts again, and ends the one that is under way. */
  reassess(): void {
    this.#assess((this.#assessment = Symbol()), this.reading).catch((error: Error) => {
      // The thread goes on, since the next change to the list may take the cause away.
      if (!(error instanceof LoadstoneError)) console.error(error);
      this.#assessment = undefined;
      this.#tell({ failure: `The analysis did not finish. ${error.message}`, progress: null });
    });
  }

  async #follow(): Promise<never> {
    for (let spent = 0; ;) {
      await sleep(Math.max(MIN_REST_MS, spent * REST_FACTOR));
      spent = 0;
      if (Date.now() - this.#watchedAt > WATCHED_MS || this.#assessment) continue;
      const start = performance.now();
      if (!this.#catchUp(({ mods }) => this.#follower.look(mods))) spent = performance.now() - start;
    }
  }

  /** Says whether there is a new reading. */
  #catchUp(changedFoldersOf: (located: LocatedList) => string[]): boolean {
    const [earlier, failed] = [this.#reading, this.#failure];
    try {
      const located = locate(this.#settings.place);
      const changed = changedFoldersOf(located);
      const isSame = earlier && !failed && changed.length === 0 && outlineOf(located) === outlineOf(earlier.located);
      if (isSame) return false;
      if (earlier && !failed) this.#tell({ progress: { label: 'Reading what has changed', done: 0, total: 1 } });
      for (const folder of changed) this.#follower.kept.delete(folder);
      this.#reading = this.#read(located, earlier);
      this.#failure = undefined;
    } catch (error) {
      if (!(error instanceof LoadstoneError)) throw error;
      this.#failure = error;
      this.#tell({ failure: error.message, progress: null });
      return false;
    }
    const isNew = this.#reading !== earlier;
    const progress = isNew || this.#assessment ? { label: 'Analysing', done: 0, total: 1 } : null;
    this.#tell({ revision: this.#reading.revision, failure: null, progress });
    if (isNew) this.reassess();
    return isNew;
  }

  /** `earlier` itself, if files were only touched. */
  #read(located: LocatedList, earlier: Reading | undefined): Reading {
    const { mods, profile } = located;
    const warnings = [...located.warnings];
    this.#follower.willRead(mods);
    const set = readModlist(located, {
      codePage: this.#settings.place.codePage,
      kept: this.#follower.kept,
      // A reading that was overtaken has little derived from it.
      earlier: this.#assessed ?? earlier?.set,
      cache: (this.#cache ??= new ReadCache(profile?.modlistFile ?? this.#settings.place.path)),
      warn: (warning) => warnings.push(warning),
      progress: ({ name, merged }, done, path) => {
        if (performance.now() - this.#progressAt < PROGRESS_MS) return;
        this.#progressAt = performance.now();
        this.#tell({ progress: { label: `Reading ${merged ? path : name}`, done, total: mods.length } });
      },
    });
    if (earlier?.set === set && outlineOf(located) === outlineOf(earlier.located)) return earlier;
    const revision = earlier ? earlier.revision + 1 : this.#settings.firstRevision;
    return { revision, located, set, warnings, fixes: profile ? installedFixes(profile) : [] };
  }

  async #assess(own: symbol, { set, revision, warnings: known, fixes }: Reading): Promise<void> {
    const warnings = [...known];
    const healthOf = (assessment: Assessment, finished: boolean): Health => {
      return { ...assessment, finished, mods: set.tree.layers.length, warnings, fixes, changes: this.#changes };
    };
    let filledAt = performance.now();
    // Requests are answered between steps. Undefined if a later assessment has begun meanwhile.
    const inTurns = async <Result>(steps: Generator<Step, Result>): Promise<Result | undefined> => {
      for (let step = steps.next(); ; step = steps.next()) {
        if (step.done) return step.value;
        const { soFar, ...progress } = step.value;
        // A finished health stays on show until the next is whole.
        const fills = soFar && !this.#assessed && performance.now() - filledAt > FILL_IN_MS;
        this.#tell(fills ? { progress, health: healthOf(soFar(), false) } : { progress });
        if (fills) filledAt = performance.now();
        await nextTurn();
        if (this.#assessment !== own) return undefined;
      }
    };
    const assessment = await inTurns(
      assess(
        set,
        this.#reviewsOr((warning) => warnings.push(warning)),
      ),
    );
    if (!assessment) return;
    if (this.#assessed && this.#assessed !== set) {
      const change = await inTurns(compare(this.#assessed, set));
      if (!change) return;
      this.#changes = [{ revision, at: new Date().toISOString(), ...change }, ...this.#changes].slice(0, KEPT_CHANGES);
    }
    this.#assessed = set;
    this.#assessment = undefined;
    this.#tell({ health: healthOf(assessment, true), progress: null });
  }

  #reviewsOr(warn: (warning: string) => void): Reviews {
    try {
      const stored = this.reviews.list();
      return new Reviews(
        stored.map((review) => ({ ...review, id: review.findingId, by: null, at: review.reviewedAt })),
      );
    } catch (error) {
      if (!(error instanceof LoadstoneError)) throw error;
      warn(`Your accepted conflicts are left out. ${error.message}`);
      return new Reviews();
    }
  }
}

function outlineOf({ mods, plugins, warnings }: LocatedList): string {
  return JSON.stringify([mods.map(({ name, folder }) => [name, folder]), plugins, warnings]);
}
