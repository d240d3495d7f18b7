import { setTimeout as sleep } from 'node:timers/promises';
import { RULES_VERSION } from '../../core/config-set.ts';
import type { Diagnostic, Severity } from '../../core/diagnostics/schemas.ts';
import { asRows, inBatches, statementsOf } from '../batches.ts';
import { deriveJob, type Derivation } from '../jobs.ts';
import { keepContent } from '../locks.ts';
import type { Layers } from '../sources/layers.ts';
import { write, type Db, type Store } from '../store.ts';
import { findBeneath, RELEASE_COLUMNS, type Release } from './releases.ts';

const SWEEP_BATCH = 100;
const SWEEP_INTERVAL_MS = 60_000;

/** The columns of a version that come from the rules. */
export function countsOf(diagnostics: readonly Diagnostic[]): {
  rulesVersion: number;
  errors: number;
  warnings: number;
} {
  const count = (severity: Severity): number => diagnostics.filter((found) => found.severity === severity).length;
  return { rulesVersion: RULES_VERSION, errors: count('error'), warnings: count('warning') };
}

export async function storeDerivations(
  tx: Db,
  versions: readonly (readonly [versionId: number, Derivation])[],
): Promise<void> {
  const reports = versions.map(([versionId, { diagnostics }]) => ({
    versionId,
    diagnostics: JSON.stringify(diagnostics),
  }));
  for (const rows of inBatches(reports, ({ diagnostics }) => diagnostics.length)) {
    await tx.$executeRaw`
      INSERT INTO "Report" ("versionId", diagnostics)
      SELECT * FROM json_to_recordset(${asRows(rows)}::json) AS given("versionId" int, diagnostics text)`;
  }
  for (const lists of statementsOf(versions.map(([versionId, { useRows }]) => [versionId, useRows]))) {
    await tx.$executeRaw`
      INSERT INTO "Use" ("versionId", position, subject, detail)
      SELECT list.id, given.* FROM json_to_recordset(${lists}::json) AS list(id int, rows json),
        json_to_recordset(list.rows) AS given(position int, subject text, detail text)`;
  }
}

/** Diagnostics and uses. What older rules derived is rebuilt when it is asked for, and the rest in the background. */
export class Derived {
  readonly #store: Store;
  readonly #layers: Layers;
  readonly #stop = new AbortController();
  #sweeping: Promise<void> | undefined;

  constructor(store: Store, layers: Layers) {
    this.#store = store;
    this.#layers = layers;
  }

  /** Checks no access. */
  async diagnosticsOf(releases: readonly Release[]): Promise<Diagnostic[][]> {
    const current = releases.filter((release) => release.rulesVersion >= RULES_VERSION);
    const reports = await this.#store.prisma.report.findMany({
      where: { versionId: { in: current.map((release) => release.versionId) } },
    });
    const found = new Map(reports.map((report) => [report.versionId, JSON.parse(report.diagnostics) as Diagnostic[]]));
    for (const release of releases) {
      if (!found.has(release.versionId)) found.set(release.versionId, await this.#rebuild(release));
    }
    return releases.map((release) => found.get(release.versionId)!);
  }

  /** Sweeps now and then until `close`: an import, or a server of an older release, can leave work at any time. */
  start(onError: (error: unknown) => void): void {
    const { signal } = this.#stop;
    this.#sweeping ??= (async () => {
      while (!signal.aborted) {
        await this.sweep(onError).catch(onError);
        await sleep(SWEEP_INTERVAL_MS, undefined, { signal, ref: false }).catch(() => {});
      }
    })();
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#sweeping;
  }

  /** Rebuilds all that is out of date, newest first. One version that fails does not hold up the others. */
  async sweep(onError: (error: unknown) => void): Promise<void> {
    for (let before = 2 ** 31 - 1; ;) {
      const stale = await this.#store.prisma.$queryRaw<Release[]>`
        SELECT ${RELEASE_COLUMNS} FROM "Version" v JOIN "Project" p ON p.id = v."modId"
        WHERE v."rulesVersion" < ${RULES_VERSION} AND v.id < ${before} AND p."takenDownAt" IS NULL
        ORDER BY v.id DESC LIMIT ${SWEEP_BATCH}`;
      if (stale.length === 0) return;
      for (const release of stale) {
        if (this.#stop.signal.aborted) return;
        await this.#rebuild(release).catch(onError);
        before = release.versionId;
      }
    }
  }

  async #rebuild(release: Release): Promise<Diagnostic[]> {
    const { versionId, renewals } = release;
    const [required = []] = await findBeneath(this.#store.prisma, [versionId]);
    const remaining = required.filter((part) => !part.takenDownAt);
    const beneath = await this.#layers.load([...remaining, release], remaining.length);
    const { files } = beneath.pop()!;
    const derivation = await this.#store.workers.run(deriveJob, { files, beneath });
    await write(this.#store, async (tx) => {
      await keepContent(tx);
      // Another server may have been first, or the files may have been renewed or taken down meanwhile.
      const { count } = await tx.version.updateMany({
        where: { id: versionId, renewals, rulesVersion: { lt: RULES_VERSION }, mod: { takenDownAt: null } },
        data: countsOf(derivation.diagnostics),
      });
      if (count === 0) return;
      await tx.report.deleteMany({ where: { versionId } });
      await tx.use.deleteMany({ where: { versionId } });
      await storeDerivations(tx, [[versionId, derivation]]);
    });
    return derivation.diagnostics;
  }
}
