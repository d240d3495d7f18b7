import { MAX_PLACES, type Description, type Finding, type InvolvedFile } from '../core/conflicts/finding.ts';
import { fingerprintOf, idOf } from './identity.ts';
import { kindNamed } from './kinds.ts';
import type { ListItem } from './list-items.ts';
import type { Reviews } from './reviews.ts';
import type { Conflict, ConflictDetail, Party } from './schemas.ts';

export function conflictOf(finding: Finding, reviews?: Reviews): Conflict {
  return withDescription(finding, finding.describe(), reviews);
}

/** The first finding of an item, with what the others of its group add. */
export function itemConflictOf({ first, size, exact, mixed, parties }: ListItem, reviews?: Reviews): Conflict {
  const conflict = conflictOf(first, reviews);
  if (size === 1) return conflict;
  const members = { size, exact, partyCount: parties.size, parties: [...parties].slice(0, MAX_PLACES).map(partyOf) };
  return { ...conflict, group: { ...first.group!, members: { ...members, ...(mixed && { mixed }) } } };
}

export function detailOf(finding: Finding, reviews?: Reviews): ConflictDetail {
  const description = finding.describe();
  const places = description.places?.().slice(0, MAX_PLACES) ?? [];
  return { ...withDescription(finding, description, reviews), places };
}

export function partyOf({ mod, path }: InvolvedFile): Party {
  return { mod, path };
}

function withDescription(finding: Finding, description: Description, reviews: Reviews | undefined): Conflict {
  const { kind, certainty, parties, group } = finding;
  const {
    message,
    assumptions = [],
    advice = kindNamed(kind).advice,
    shadowedBy,
    winners = [],
    places,
    ...rest
  } = description;
  const [id, fingerprint] = [idOf(finding), fingerprintOf(finding)];
  return {
    id,
    kind,
    label: kindNamed(kind).label,
    severity: kindNamed(kind).severity,
    certainty,
    message,
    parties: parties.map(partyOf),
    ...(group && { group }),
    ...rest,
    assumptions: [...assumptions],
    ...(shadowedBy && { shadowedBy: shadowedBy.map(partyOf) }),
    fix: { advice, winners: winners.map(partyOf) },
    fingerprint,
    ...reviews?.stateOf(id, fingerprint),
  };
}
