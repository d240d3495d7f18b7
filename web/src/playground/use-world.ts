import { useMemo } from 'react';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import type { WorldProps } from './fact-fields.tsx';
import { parseSnapshot } from './facts.ts';

/** The snapshot in the URL, or `initial` until the user changes something. */
export function useWorld(initial: Snapshot): WorldProps {
  const { world } = useUrlQuery();
  const snapshot = useMemo(() => parseSnapshot(world) ?? initial, [world, initial]);
  return { snapshot, onChange: (changed) => setUrlQuery({ world: JSON.stringify(changed) }) };
}
