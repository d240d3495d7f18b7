import { useMutation } from '@tanstack/react-query';
import { Plus, Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Conflict } from '../../../src/analysis/schemas.ts';
import { api } from '../api/api.ts';
import { hasCode, withQuery } from '../api/http.ts';
import { queryClient, useApi } from '../api/queries.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { packUrl } from '../shell/links.ts';
import { Button, DownloadButton } from '../ui/buttons.tsx';
import { Check } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { shortPathOf } from '../ui/words.ts';
import { Changes } from './changes.tsx';
import type { OpenPack } from './open-pack.ts';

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
  const add = useMutation({
    mutationFn: async () => {
      const { revision: to } = await api.addConflictFix({ ...pack.ref, id: finding.id, winner });
      // The finding is gone from the new revision, so this view is left before anything is read again.
      navigate(packUrl(pack.ref.pack, '/history', { to }));
      await queryClient.invalidateQueries({
        predicate: ({ queryKey }) => !String(queryKey[0]).includes('/conflicts/:id'),
      });
    },
  });
  const install = useMutation({ mutationFn: () => pack.installFix!({ id: finding.id, winner }) });
  const { pack: slug, revision } = pack.ref;
  const zipUrl = withQuery(`/packs/${slug}/conflicts/${finding.id}/fix.zip`, { revision, winner });
  const close = (): void => {
    // Not sooner, or the newer revision would take this dialog and its message away.
    if (hasCode(add.error, 'revision-outdated')) void queryClient.invalidateQueries();
    onClose();
  };
  return (
    <Dialog title="Fix this conflict" onClose={close}>
      <fieldset className="stack tight">
        <legend>Which should play?</legend>
        {winners.map(({ mod, path }) => (
          <Check key={path} type="radio" name="winner" checked={path === winner} onChange={() => setWinner(path)}>
            {finding.animations ? path.split('/').slice(-3).join('/') : shortPathOf(path)}{' '}
            <span className="muted">from {mod}</span>
          </Check>
        ))}
      </fieldset>
      <Loaded query={fix} label="Trying the fix against the whole pack…">
        {(made) => (
          <>
            <p>{made.message}</p>
            <div className="row">
              {pack.installFix && (
                <Button once look="primary" icon={Wrench} disabled={install.isPending} onClick={() => install.mutate()}>
                  Install the fix
                </Button>
              )}
              <DownloadButton
                look={pack.installFix ? undefined : 'primary'}
                url={zipUrl}
                name={`${made.edits[0]?.mod ?? slug} ${made.name}.zip`}
              >
                Download the fix
              </DownloadButton>
              {!IS_LOCAL && pack.listing.editable && revision === pack.listing.latestRevision && (
                <Button once icon={Plus} disabled={add.isPending} onClick={() => add.mutate()}>
                  Add it to this pack
                </Button>
              )}
            </div>
            <p className="muted small">
              {pack.installFix
                ? 'It becomes the last mod of your profile, and you can remove it again. Close Mod Organizer first.'
                : 'The zip installs in your mod manager like any other mod.'}{' '}
              No author’s files are touched.
            </p>
            <Failure error={add.error ?? install.error} />
            <Changes changes={made.effects} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
