import { kindNames } from '../../analysis/kinds.ts';
import { listConflicts, type ConflictQuery } from '../../analysis/list.ts';
import type { ConflictPage } from '../../analysis/schemas.ts';
import { ConfigSet } from '../../core/config-set.ts';
import { CERTAINTIES } from '../../core/conflicts/finding.ts';
import { didYouMean } from '../../core/diagnostics/suggest.ts';
import { countOf, listOf, quote } from '../../core/diagnostics/wording.ts';
import { readCached, writeCached } from '../../core/files/disk-cache.ts';
import { unsavedSource } from '../../core/resolved.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { conflictLines } from '../conflict-text.ts';
import { tallyOf } from '../frames.ts';
import { readPack } from '../local-pack.ts';
import { print, printJson, progress, styled, type Line } from '../terminal.ts';

const TEXT_LIMIT = 50;
const JSON_LIMIT = 1000;

export async function run(args: Arguments): Promise<number> {
  const format = args.oneOf('format', ['text', 'json', 'markdown', 'csv']) ?? (args.has('json') ? 'json' : 'text');
  const filter = {
    kind: args.oneOf('kind', kindNames()),
    severity: args.oneOf('severity', ['error', 'warning', 'info']),
    certainty: args.oneOf('certainty', CERTAINTIES),
    mod: args.text('mod'),
  };
  const limit = args.count('limit') ?? (format === 'json' ? JSON_LIMIT : TEXT_LIMIT);
  checkCall(args, format);

  const { set, profile } = await readPack(args, args.operands.map(pathOf));
  const { layers } = set.tree;
  const names = layers.map(({ mod }) => mod!);
  if (filter.mod !== undefined && !names.includes(filter.mod)) {
    throw wrongCall(`There is no mod ${quote(filter.mod)} here. ${didYouMean(filter.mod, names) ?? ''}`.trim());
  }

  progress(`Analysing ${countOf(layers.length, 'mod')}`);
  if (args.has('fix')) return (await import('../fix.ts')).writeFix(set, profile, args, format === 'json');
  const query = { ...filter, cursor: args.text('cursor'), grouped: format === 'text' };
  const page = profile ? cachedPageOf(profile.modlistFile, set, query, limit) : pageOf(set, query, limit);
  if (format === 'json') printJson({ ...page, resolved: unsavedSource(set).resolved });
  else if (format === 'text') print([...page.items.flatMap(conflictLines), ...closingOf(page, layers.length)]);
  else {
    const { conflictReport } = await import('../../analysis/report.ts');
    const title = profile ? `the profile ${profile.name}` : listOf(names);
    print(
      conflictReport(set, { ...filter, format, title })
        .trimEnd()
        .split(/\r?\n/),
    );
  }
  return page.items.some(({ severity }) => severity === 'error') ? 1 : 0;
}

function checkCall(args: Arguments, format: string): void {
  if (args.has('json') && format !== 'json') throw wrongCall('Give --json or --format, not both.');
  if (!!args.text('mo2') === args.operands.length > 0)
    throw wrongCall('Give either the paths of mods, or --mo2 INSTANCE.');
  const needs = { profile: 'mo2', 'game-folder': 'mo2', winner: 'fix', out: 'fix', install: 'fix' };
  for (const [flag, needed] of Object.entries(needs)) {
    if (args.has(flag) && !args.has(needed)) throw wrongCall(`--${flag} goes with --${needed}.`);
  }
  if (args.has('install') && (args.has('out') || !args.has('mo2')))
    throw wrongCall('--install goes with --mo2, in place of --out.');
}

/** The last answer about this list, if neither the question nor any file has changed. */
function cachedPageOf(list: string, set: ConfigSet, query: ConflictQuery, limit: number): ConflictPage {
  const [name, key] = [`conflicts of ${list}`, JSON.stringify([set.key, query, limit])];
  const earlier = readCached<{ key: string; json: string }>(name);
  if (earlier?.key === key) return JSON.parse(earlier.json) as ConflictPage;
  const page = pageOf(set, query, limit);
  writeCached(name, { key, json: JSON.stringify(page) });
  return page;
}

/** A page may come back short when the solver is slow, so this asks until it has enough. */
function pageOf(set: ConfigSet, query: ConflictQuery, limit: number): ConflictPage {
  let page = listConflicts(set, { ...query, limit });
  while (page.nextCursor !== null && page.items.length < limit) {
    progress(`Analysing: ${countOf(page.items.length, 'finding')} so far`);
    const next = listConflicts(set, { ...query, limit: limit - page.items.length, cursor: page.nextCursor });
    page = { ...next, items: [...page.items, ...next.items] };
  }
  return page;
}

function closingOf({ items, total, nextCursor, unlinkedEditorIds }: ConflictPage, mods: number): Line[] {
  const colour = items.some(({ severity }) => severity === 'error') ? 'red' : items.length > 0 ? 'yellow' : 'green';
  const lines: Line[] = [
    [`Analysed ${countOf(mods, 'mod')}: `, styled(`${tallyOf(items) || 'no conflicts'}.`, colour, 'bold')],
  ];
  if (nextCursor !== null)
    lines.push(
      `There are ${total === null ? 'more' : `${total} in all`}: raise --limit, or narrow the list with --kind or --mod.`,
    );
  if (unlinkedEditorIds > 0) {
    lines.push(
      `No plugin here links ${countOf(unlinkedEditorIds, 'EditorID')} to a FormID, so more conflicts may hide there.`,
    );
  }
  return lines;
}
