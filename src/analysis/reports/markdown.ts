import { nameOfParty } from '../../core/conflicts/finding.ts';
import { countOf } from '../../core/diagnostics/wording.ts';
import { headlineOf } from '../group-words.ts';
import { kindNamed } from '../kinds.ts';
import type { Conflict, ConflictFilter, ConflictSummary } from '../schemas.ts';

const SHOWN_PAIRS = 20;

interface Report {
  readonly title: string;
  readonly filter: ConflictFilter;
  readonly summary: ConflictSummary;
  readonly items: readonly Conflict[];
  readonly remark: string | undefined;
}

export function markdownReport({ title, filter, summary, items, remark }: Report): string {
  const blocks = [`# Conflicts in ${text(title)}`, ...overviewOf(summary)];
  const asked = Object.entries(filter).filter(([, value]) => value !== undefined);
  if (asked.length > 0) {
    blocks.push(`Listed below: ${text(asked.map(([name, value]) => `${name} is ${value}`).join(', '))}.`);
  }
  if (items.length === 0 && !remark) blocks.push('No findings to list.');
  let heading: string | undefined;
  for (const conflict of items) {
    const next = `## ${kindNamed(conflict.kind).title} (${conflict.severity}, ${conflict.certainty})`;
    if (next !== heading) blocks.push((heading = next));
    blocks.push(groupOf(conflict) ?? entryOf(conflict));
  }
  if (remark) blocks.push(`**${remark}**`);
  return `${blocks.join('\n\n')}\n`;
}

function overviewOf({ mods, presets, submods, byKind, byPair, unlinkedEditorIds }: ConflictSummary): string[] {
  const loaded = `${countOf(presets, 'preset')}${submods > 0 ? ` and ${countOf(submods, 'submod')}` : ''}`;
  const blocks = [`The pack has ${countOf(mods, 'mod')} and loads ${loaded}.`];
  const kinds = byKind.filter(({ total, exact }) => total > 0 || !exact);
  if (kinds.length > 0) {
    const rows = kinds.map(({ kind, severity, certain, possible, undecided, reviewed, exact }) => [
      kindNamed(kind).title,
      severity,
      ...[certain, possible, undecided].map((count) => countCell(count, exact)),
      String(reviewed),
    ]);
    blocks.push(table(['Kind', 'Severity', 'Certain', 'Possible', 'Undecided', 'Reviewed'], rows));
  }
  if (byPair.length > 0) {
    const rows = byPair
      .slice(0, SHOWN_PAIRS)
      .map(({ mod, otherMod, errors, warnings, exact }) => [
        text(mod ?? ''),
        mod === otherMod ? '(itself)' : text(otherMod ?? ''),
        countCell(errors, exact),
        countCell(warnings, exact),
      ]);
    blocks.push(table(['Mod', 'Against', 'Errors', 'Warnings'], rows));
  }
  if (unlinkedEditorIds > 0) {
    blocks.push(`No plugin links ${countOf(unlinkedEditorIds, 'EditorID')} to a FormID, so conflicts may hide there.`);
  }
  return blocks;
}

function countCell(count: number, exact: boolean): string {
  return exact ? String(count) : `${count} or more`;
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function groupOf(conflict: Conflict): string | undefined {
  const members = conflict.group?.members;
  if (!members) return undefined;
  const unlisted = members.partyCount - members.parties.length;
  const lines = [
    ...members.parties.map((party) => `- File: ${text(nameOfParty(party))}`),
    ...(unlisted > 0 ? [`- And ${countOf(unlisted, 'more file')}`] : []),
    ...entryOf({ ...conflict, parties: [] })
      .replace('- ', '- The first is ')
      .split('\n'),
  ];
  return [`- Together: ${text(headlineOf(conflict)!)}`, ...lines].join('\n  ');
}

function entryOf(conflict: Conflict): string {
  const { id, message, parties, shadowedBy = [], example, assumptions, fix, review, outdatedReview } = conflict;
  const details: [label: string, values: readonly (string | undefined)[]][] = [
    ['File', parties.map(nameOfParty)],
    ['Covered by', shadowedBy.map(nameOfParty)],
    ['Example', [example]],
    ['Assumes', assumptions],
    ['Fix', [fix?.advice]],
    ['Accepted', [review?.note]],
    ['Accepted before a file changed', [outdatedReview?.note]],
  ];
  const lines = details.flatMap(([label, values]) =>
    values.filter((value) => value !== undefined).map((value) => `  - ${label}: ${text(value)}`),
  );
  return [`- \`${id}\`: ${text(message)}`, ...lines].join('\n');
}

/** Users' text, for any place but the start of a line. It can make no markup, link, mention or new line. */
function text(raw: string): string {
  return raw
    .toWellFormed()
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .replace(/[\\`*_[\]<>&|~#$@]|:(?=\S)|(?<=www)\./gi, '\\$&');
}
