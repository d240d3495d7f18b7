import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { hasCode } from '../api/http.ts';
import { Notice } from '../ui/tone.tsx';
import type { OpenPack } from './open-pack.ts';

/** A mod of the pack has been taken down, or has turned private. */
export function lacksMod(error: Error | null): error is Error {
  return hasCode(error, 'taken-down', 'mod-not-found');
}

export function Unavailable({ pack, error }: { pack: OpenPack; error: Error }): ReactNode {
  return (
    <Notice tone="warning" title="This revision cannot be analysed">
      <p>{error.message}</p>
      <p>
        <Link href={pack.url('/mods')}>Open its list of mods</Link>
        {pack.listing.editable && ', remove that one, and save'}.
      </p>
    </Notice>
  );
}
