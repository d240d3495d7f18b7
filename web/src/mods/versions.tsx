import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Version } from '../../../src/registry/mods/schemas.ts';
import type { Mod } from '../../../src/registry/projects/schemas.ts';
import { api } from '../api/api.ts';
import { useChange } from '../api/queries.ts';
import { modUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { counted, dayOf, sizeOf } from '../ui/words.ts';

export function Versions({ mod: listing, versions }: { mod: Mod; versions: readonly Version[] }): ReactNode {
  const { slug: mod, editable, latestVersion } = listing;
  const [withdrawing, setWithdrawing] = useState<string>();
  const restore = useChange(api.restore);
  return (
    <>
      <Failure error={restore.error} />
      <ul className="panel divided" aria-label="Versions">
        {versions.map(({ version, yanked, yankReason, errors, warnings, ...facts }, index) => (
          <li key={version} className="row">
            <div className="grow">
              <div className="row">
                <Link href={modUrl(mod, '', { version })}>
                  <strong>{version}</strong>
                </Link>
                {version === latestVersion && <Badge tone="good">Latest</Badge>}
                {yanked && <Badge tone="warning">Withdrawn</Badge>}
                {errors ? <Badge tone="error">{counted(errors, 'error')}</Badge> : null}
                {warnings ? <Badge tone="warning">{counted(warnings, 'warning')}</Badge> : null}
              </div>
              <p className="muted small">
                {dayOf(facts.publishedAt)} by {facts.publishedBy} · {counted(facts.fileCount, 'file')} ·{' '}
                {sizeOf(facts.size)}
                {yankReason && ` · ${yankReason}`}
              </p>
            </div>
            {index + 1 < versions.length && (
              <Link
                className="button"
                href={modUrl(mod, '/compare', { from: versions[index + 1]!.version, to: version })}
              >
                What changed
              </Link>
            )}
            {editable && (
              <Button once onClick={() => (yanked ? restore.mutate({ mod, version }) : setWithdrawing(version))}>
                {yanked ? 'Restore' : 'Withdraw…'}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {withdrawing !== undefined && (
        <Withdraw mod={mod} version={withdrawing} onClose={() => setWithdrawing(undefined)} />
      )}
    </>
  );
}

function Withdraw({ mod, version, onClose }: { mod: string; version: string; onClose: () => void }): ReactNode {
  const [reason, setReason] = useState('');
  const yank = useChange(api.yank, onClose);
  return (
    <Dialog title={`Withdraw ${version}`} onClose={onClose}>
      <Form onSubmit={() => yank.mutate({ mod, version, reason: reason || undefined })}>
        <p>
          It will no longer count as the latest. Packs that use it keep working, and you can restore it at any time.
        </p>
        <TextField label="Why (optional)" value={reason} onChange={setReason} />
        <Failure error={yank.error} labels={{ reason: 'Why' }} />
        <Button type="submit" look="primary" disabled={yank.isPending}>
          Withdraw
        </Button>
      </Form>
    </Dialog>
  );
}
