import { useState, type ReactNode } from 'react';
import type { Conflict, Review } from '../../../src/analysis/schemas.ts';
import { SignIn } from '../account/sign-in.tsx';
import { useAccount } from '../account/use-account.ts';
import { api } from '../api/api.ts';
import { useChange } from '../api/queries.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, TextArea } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { Failure } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { dayOf } from '../ui/words.ts';
import type { OpenPack } from './open-pack.ts';

interface ReviewProps {
  readonly pack: OpenPack;
  readonly finding: Conflict;
}

export function Reviews({ pack, finding: { id, review, outdatedReview } }: ReviewProps): ReactNode {
  const remove = useChange(api.removeConflictReview);
  const signed = ({ by, at }: Review): string => `Accepted ${by ? `by ${by} ` : ''}on ${dayOf(at)}`;
  return (
    <>
      {outdatedReview && (
        <Notice tone="warning" title={`${signed(outdatedReview)}, but a file has changed since`}>
          {outdatedReview.note}
        </Notice>
      )}
      {review && (
        <Notice tone="good" title={signed(review)}>
          <div className="row">
            <p className="grow">{review.note}</p>
            {pack.listing.editable && <Button onClick={() => remove.mutate({ ...pack.ref, id })}>Take it back</Button>}
          </div>
        </Notice>
      )}
      <Failure error={remove.error} />
    </>
  );
}

export function AcceptDialog({ pack, finding, onClose }: ReviewProps & { onClose: () => void }): ReactNode {
  const account = useAccount();
  const [note, setNote] = useState(finding.outdatedReview?.note ?? '');
  const accept = useChange(api.reviewConflict, onClose);
  return (
    <Dialog title="Accept this conflict" onClose={onClose}>
      {!account && !IS_LOCAL ? (
        <SignIn />
      ) : pack.listing.editable ? (
        <Form onSubmit={() => accept.mutate({ ...pack.ref, id: finding.id, fingerprint: finding.fingerprint, note })}>
          <TextArea
            label="Why it is fine"
            hint="It stays accepted until one of its files changes."
            rows={3}
            value={note}
            onChange={setNote}
          />
          <Failure error={accept.error} labels={{ note: 'Why it is fine' }} />
          <Button type="submit" look="primary" disabled={accept.isPending}>
            Accept
          </Button>
        </Form>
      ) : (
        <Notice tone="info">Only the pack’s maintainers can accept a conflict.</Notice>
      )}
    </Dialog>
  );
}
