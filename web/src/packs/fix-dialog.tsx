import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Conflict, ConflictFix } from '../../../src/analysis/schemas.ts';
import { MAX_REQUIRES } from '../../../src/registry/limits.ts';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import { ApiError, withQuery } from '../api/http.ts';
import { queryClient, useApi } from '../api/queries.ts';
import { slugOf } from '../mods/details-fields.tsx';
import { packUrl } from '../shell/links.ts';
import { Button, DownloadButton } from '../ui/buttons.tsx';
import { Check } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { fileNameOf } from '../ui/words.ts';
import { Changes } from './changes.tsx';
import type { OpenPack } from './open-pack.ts';

/** How the registry refuses `requires`: what those mods build on is hidden, gone or too much. */
const UNUSABLE_REQUIREMENT = ['private-dependency', 'mod-not-found', 'taken-down', 'limit-exceeded'];

export function FixDialog({
  pack,
  finding,
  onClose,
}: {
  pack: OpenPack;
  finding: Conflict;
  onClose: () => void;
}): ReactNode {
  const winners = finding.fix?.winners ?? [];
  const [winner, setWinner] = useState(winners[0]?.path);
  const fix = useApi(api.conflictFix, { ...pack.ref, id: finding.id, winner });
  const account = useAccount();
  const add = useMutation({
    mutationFn: async (made: ConflictFix) => {
      const to = await addToPack(pack, made, account!.name);
      // The finding is gone from the new revision, so this view is left before anything is read again.
      navigate(packUrl(pack.ref.pack, '/history', { to }));
      await queryClient.invalidateQueries({
        predicate: ({ queryKey }) => !String(queryKey[0]).includes('/conflicts/:id'),
      });
    },
  });
  const { pack: slug, revision } = pack.ref;
  const zipUrl = withQuery(`/packs/${slug}/conflicts/${finding.id}/fix.zip`, { revision, winner });
  return (
    <Dialog title="Fix this conflict" onClose={onClose}>
      <fieldset className="stack tight">
        <legend>Which preset should play?</legend>
        {winners.map(({ mod, path }) => (
          <Check key={path} type="radio" name="winner" checked={path === winner} onChange={() => setWinner(path)}>
            {fileNameOf(path)} <span className="muted">from {mod}</span>
          </Check>
        ))}
      </fieldset>
      <Loaded query={fix} label="Trying the fix against the whole pack…">
        {(made) => (
          <>
            <p>{made.message}</p>
            <div className="row">
              <DownloadButton look="primary" url={zipUrl} name={`${made.name}.zip`}>
                Download the fix
              </DownloadButton>
              {pack.listing.editable && revision === pack.listing.latestRevision && (
                <Button icon={Plus} disabled={add.isPending} onClick={() => add.mutate(made)}>
                  Add it to this pack
                </Button>
              )}
            </div>
            <p className="muted small">
              The zip installs in your mod manager like any other mod. No author’s files are touched.
            </p>
            <Failure error={add.error} />
            <Changes changes={made.effects} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** Gives the number of the new revision. */
async function addToPack({ ref, listing }: OpenPack, fix: ConflictFix, account: string): Promise<number> {
  const { mods, plugins, hiddenMods } = await api.revision(ref);
  if (hiddenMods > 0) throw new Error('The pack has private mods that you cannot see, and saving it would drop them.');
  const pin = { mod: `${account}.fix-${slugOf(fix.finding)}`, version: `${ref.pack.slice(0, 80)}-${ref.revision}` };
  const details = { game: listing.game ?? undefined, description: fix.message, private: listing.private };
  const others = mods.filter(({ mod }) => mod !== pin.mod).map(({ mod, version }) => ({ mod, version }));
  // The pack then says when an update leaves the fix's copies behind.
  const requires = others.filter(({ mod }) => fix.edits.some((edit) => edit.mod === mod));
  // A preset that the fix copies may name files of any other mod, which only the whole pack has.
  const version = { ...pin, ...details, files: fix.files, allowErrors: true };
  await api.publish({ ...version, requires: requires.slice(0, MAX_REQUIRES) }).catch((error: unknown) => {
    if (!(error instanceof ApiError && UNUSABLE_REQUIREMENT.includes(error.problem?.code ?? ''))) throw error;
    return api.publish(version);
  });
  const saved = await api.savePack({
    pack: ref.pack,
    baseRevision: ref.revision,
    mods: [...others, pin],
    plugins: plugins ?? undefined,
    note: `Let ${fileNameOf(fix.winner.path)} play`,
  });
  return saved.revision;
}
