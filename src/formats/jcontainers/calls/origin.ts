import type { Range } from '../../../core/diagnostics/positions.ts';

/** A stretch of a script. Statements that came with the request have no path. */
export interface Site extends Range {
  readonly path?: string;
}

/** What was running when something happened. */
export interface Origin {
  /** The position in `calls`. Null outside this run's calls. */
  readonly call: number | null;
  /** The JContainers function. Empty while none runs. */
  readonly name: string;
  readonly site?: Site;
}

export const NO_ORIGIN: Origin = { call: null, name: '' };

export function describeSite({ path, line }: Site): string {
  return path === undefined ? `line ${line}` : `line ${line} of ${path.slice(path.lastIndexOf('/') + 1)}`;
}

/** Of a container: "made by calls[3] (JMap.object)". */
export function describeOrigin({ call, name, site }: Origin): string {
  if (site && (site.path !== undefined || call !== null)) return `made on ${describeSite(site)} (${name})`;
  return call === null ? 'loaded from the save' : `made by calls[${call}] (${name})`;
}
