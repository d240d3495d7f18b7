import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { BreakCause, Preset } from '../config.ts';
import { FILTERS, type FilterName } from '../presets/filters.ts';
import type { Obstacle } from './matcher.ts';
import type { Candidate, FilterCause } from './schemas.ts';

const SHOWN_INCLUDES = 4;

/** The start of a sentence that a value ends: when it holds, and when it does not. */
const STATEMENTS: Record<FilterName, readonly [holds: string, fails: string]> = {
  forms: ['The form is', 'The form is not'],
  form_types: ["The form's type is", "The form's type is not"],
  keywords: ['The form has the keyword', 'The form does not have the keyword'],
  actors: ['The actor is', 'The actor is not'],
  actor_keywords: ['The actor has the keyword', 'The actor does not have the keyword'],
  locations: ["The actor's location is", "The actor's location is not"],
  conditions: ['The actor meets the conditions of', 'The actor does not meet the conditions of'],
};

export interface Contest {
  /** The strongest preset that is sure to match. */
  readonly leader: Preset | undefined;
  /** A preset that would beat the leader, and may match. */
  readonly challenger: Preset | undefined;
}

export function candidateOf(preset: Preset, obstacle: Obstacle | undefined, contest: Contest): Candidate {
  const { file, priority } = preset;
  const [outcome, reason] = obstacle
    ? ([obstacle.kind === 'missing-fact' ? 'unknown' : 'filtered', explain(obstacle)] as const)
    : standingOf(preset, contest);
  return {
    mod: file.mod,
    path: file.path,
    priority,
    outcome,
    reason,
    cause: obstacle ? causeOf(preset, obstacle) : null,
  };
}

function standingOf(preset: Preset, { leader = preset, challenger }: Contest): [Candidate['outcome'], string] {
  const { priority } = preset;
  if (priority > leader.priority) {
    return [
      'outranked',
      `It matches, but so does ${nameOf(leader)}, whose priority ${leader.priority} beats ${priority}.`,
    ];
  }
  if (challenger) return ['unknown', `It matches, but ${nameOf(challenger)} comes before it, and may match too.`];
  if (preset === leader) return ['won', `It matches, and no preset with a priority below ${priority} does.`];
  return [
    'tied',
    `It matches with the same priority as ${nameOf(leader)}, which is likely to load first, and so to win.`,
  ];
}

function explain(obstacle: Obstacle): string {
  const { name, include } = obstacle.filter;
  const [holds, fails] = STATEMENTS[name];
  switch (obstacle.kind) {
    case 'no-form':
      return `The event has no form, and "${name}" needs one.`;
    case 'contradiction':
      return `"${name}" excludes every ${FILTERS[name].noun} that could match its includes.`;
    case 'not-included': {
      const wanted = include.map(({ text, group }) => (group ? `any in the group ${quote(text)}` : quote(text)));
      return `${fails} ${listOf(wanted, 'or', SHOWN_INCLUDES)}, as "${name}" needs.`;
    }
    case 'excluded': {
      const { value, entry } = obstacle;
      return `${holds} ${quote(value.text)}, which "${name}" excludes${entry.group ? ` through the group ${quote(entry.text)}` : ''}.`;
    }
    case 'missing-fact':
      return `"${name}" depends on a fact that the snapshot lacks. ${obstacle.missing[0]?.message ?? ''}`.trimEnd();
  }
}

function causeOf({ file, lines }: Preset, obstacle: Obstacle): FilterCause {
  const { kind, filter } = obstacle;
  const { entry, value } = 'entry' in obstacle ? obstacle : {};
  const place = { path: file.path, ...lines.rangeOf((entry ?? filter).span) };
  return { kind, filter: filter.name, value: value?.text ?? null, group: entry?.group?.name ?? null, place };
}

export function explainBreak({ diagnostic, origin }: BreakCause): string {
  return origin ? `${diagnostic.message} In that file: ${origin.message}` : diagnostic.message;
}

/** `MyMod/pickup.json`. */
export function nameOf({ file }: Preset): string {
  return file.path.split('/').slice(-2).join('/');
}
