import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { headlineOf } from '../../../src/analysis/group-words.ts';
import type { Conflict } from '../../../src/analysis/schemas.ts';
import { Badge, ToneIcon } from '../ui/tone.tsx';
import { urlWith } from '../ui/url-state.ts';

export function FindingBadges({ finding }: { finding: Conflict }): ReactNode {
  return (
    <>
      {finding.certainty === 'possible' && <Badge title="It happens only if its assumptions hold">Possible</Badge>}
      {finding.certainty === 'undecided' && <Badge title="Too complex to prove or to rule out">Undecided</Badge>}
      {finding.review && <Badge tone="good">Accepted</Badge>}
      {finding.outdatedReview && <Badge tone="warning">Changed since it was accepted</Badge>}
    </>
  );
}

/** Without `href` it is of a state that is not saved, and leads nowhere. */
export function FindingRow({ finding, href }: { finding: Conflict; href?: string }): ReactNode {
  const { kind, severity, certainty, group } = finding;
  const members = group?.members;
  const mods = [...new Set((members ?? finding).parties.flatMap(({ mod }) => mod ?? []))];
  // The review of a group's first finding says nothing of the others.
  const shown = members ? { ...finding, review: undefined, outdatedReview: undefined } : finding;
  const section = members?.mixed ? { severity } : { kind, certainty };
  const body = (
    <>
      <ToneIcon tone={shown.review ? 'good' : finding.severity} />
      <div className="stack tight grow">
        <div className="row">
          <strong>{finding.label}</strong>
          <span className="unseen">{finding.severity}</span>
          <FindingBadges finding={shown} />
          <span className="clip muted small end">{mods.join(' × ')}</span>
        </div>
        <p>{headlineOf(finding) ?? finding.message}</p>
      </div>
    </>
  );
  return (
    <li className="finding-row">
      {href ? (
        <Link className="pick" href={members ? urlWith({ ...section, group: group.key }) : href}>
          {body}
          <ChevronRight className="muted" />
        </Link>
      ) : (
        <div>{body}</div>
      )}
    </li>
  );
}
