import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SimulateRequest } from '../../../src/formats/daf/simulation/schemas.ts';
import type { ResolveRequest } from '../../../src/formats/oar/resolve/schemas.ts';
import type { SubgraphRequest } from '../../../src/formats/subgraphs/schemas.ts';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import { Ladder } from '../oar/ladder.tsx';
import { SimulationResult } from '../playground/simulation-result.tsx';
import { EntryFacts, namer, Resolution } from '../subgraphs/resolution.tsx';
import { Loaded } from '../ui/states.tsx';
import type { OpenPack } from './open-pack.ts';

/** Runs a finding's witness against the pack. */
export function Replay({ pack, witness }: { pack: OpenPack; witness: object }): ReactNode {
  if ('animation' in witness) return <AnimationReplay source={pack.ref} witness={witness as ResolveRequest} />;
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

function AnimationReplay({ source, witness }: { source: OpenPack['ref']; witness: ResolveRequest }): ReactNode {
  const result = useApi(api.resolveAnimation, { source, ...witness });
  const query = { ...source, animation: witness.animation, world: JSON.stringify(witness.snapshot) };
  return (
    <Loaded query={result}>
      {(resolution) => (
        <Ladder resolution={resolution} actions={<Explore href={withQuery('/app/animations', query)} />} />
      )}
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

/** What stands in for a plugin's text: those of its entries that match in the witness. */
export function MatchingEntries({
  pack,
  witness,
  plugin,
}: {
  pack: OpenPack;
  witness: object;
  plugin: string;
}): ReactNode {
  const result = useApi(api.resolveSubgraph, { source: pack.ref, ...(witness as SubgraphRequest) });
  return (
    <Loaded query={result}>
      {(resolution) => {
        const nameOf = namer(resolution);
        const entries = resolution.candidates.filter(
          (entry) => entry.plugin?.toLowerCase() === plugin.toLowerCase() && entry.outcome !== 'unmatched',
        );
        return (
          <ul className="divided">
            {entries.length === 0 && <li className="muted">None of its entries counts in this example.</li>}
            {entries.map((entry) => (
              <li key={`${entry.race} ${entry.number}`} className="stack tight">
                <strong>
                  Entry {entry.number} of {nameOf(entry.race)}
                </strong>
                <EntryFacts entry={entry} nameOf={nameOf} />
              </li>
            ))}
          </ul>
        );
      }}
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
