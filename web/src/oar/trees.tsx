import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { Loaded } from '../ui/states.tsx';
import { Rung } from './rung.tsx';

interface TreesProps {
  readonly source: Source;
  readonly animation: string;
  readonly snapshot?: Snapshot;
  /** The submods' deciding files, or their folders. */
  readonly paths: readonly string[];
}

/** Some submods' conditions side by side, with their results in one world. */
export function SubmodTrees({ source, animation, snapshot = {}, paths }: TreesProps): ReactNode {
  const result = useApi(api.resolveAnimation, { source, animation, snapshot, trace: true, traceOnly: [...paths] });
  const { mod, version, pack, revision } = source;
  const ladder = withQuery('/app/animations', {
    mod,
    version,
    pack,
    revision,
    animation,
    world: JSON.stringify(snapshot),
  });
  return (
    <Loaded query={result}>
      {({ candidates }) => (
        <div className="stack tight">
          <div className="halves">
            {candidates
              .filter(({ trace }) => trace)
              .map((candidate) => (
                <div key={candidate.submod} className="panel padded stack tight">
                  <Rung candidate={candidate} />
                </div>
              ))}
          </div>
          <Link href={ladder}>Change the facts, and see every submod of this animation</Link>
        </div>
      )}
    </Loaded>
  );
}
