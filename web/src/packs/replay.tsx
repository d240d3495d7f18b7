import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SimulateRequest } from '../../../src/daf/simulation/schemas.ts';
import type { SubgraphRequest } from '../../../src/subgraphs/schemas.ts';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import { SimulationResult } from '../playground/simulation-result.tsx';
import { Resolution } from '../subgraphs/resolution.tsx';
import { Loaded } from '../ui/states.tsx';
import type { OpenPack } from './open-pack.ts';

/** Runs a finding's witness against the pack. */
export function Replay({ pack, witness }: { pack: OpenPack; witness: object }): ReactNode {
  return 'race' in witness ? (
    <SubgraphReplay source={pack.ref} witness={witness as SubgraphRequest} />
  ) : (
    <EventReplay source={pack.ref} witness={witness} />
  );
}

function EventReplay({ source, witness }: { source: OpenPack['ref']; witness: SimulateRequest }): ReactNode {
  const result = useApi(api.simulate, { source, ...witness });
  const { event, customEvent, snapshot = {} } = witness;
  const href = withQuery('/app/playground/simulate', {
    ...source,
    event,
    customEvent,
    world: JSON.stringify(snapshot),
  });
  return (
    <Loaded query={result}>
      {(simulation) => <SimulationResult source={source} simulation={simulation} actions={<Explore href={href} />} />}
    </Loaded>
  );
}

function SubgraphReplay({ source, witness }: { source: OpenPack['ref']; witness: SubgraphRequest }): ReactNode {
  const result = useApi(api.resolveSubgraph, { source, ...witness });
  const { race, role, perspective, actorKeywords, targetKeywords } = witness;
  const query = { ...source, race, role, perspective, actor: actorKeywords.join(), target: targetKeywords.join() };
  return (
    <Loaded query={result}>
      {(resolution) => (
        <Resolution resolution={resolution} actions={<Explore href={withQuery('/app/subgraphs', query)} />} />
      )}
    </Loaded>
  );
}

function Explore({ href }: { href: string }): ReactNode {
  return (
    <Link href={href} className="button quiet">
      Change the facts
    </Link>
  );
}
