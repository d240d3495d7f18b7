import { listed } from '../../analysis/table.ts';
import type { ConfigSet } from '../../core/config-set.ts';
import { nameOfFile } from '../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Description, type Finding, type LabelledPlace } from '../../core/conflicts/finding.ts';
import type { ConflictKind } from '../../core/conflicts/kind.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { StoredFile } from '../../core/files/tree.ts';
import { foldCase, stepAt } from '../jcontainers/provides.ts';
import { callsTo } from './checks/calls.ts';
import { constantsOf } from './checks/constants.ts';
import type { KnownCall } from './checks/facts.ts';
import { domainAmong } from './domains.ts';
import { textOf } from './source.ts';

/** What one script does with one root key. */
interface Claim {
  readonly file: StoredFile;
  /** As the script spells them. */
  readonly key: string;
  readonly domain: string | undefined;
  readonly replacing: KnownCall[];
  readonly storing: KnownCall[];
}

export const SCRIPT_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'jdb-root-clash',
    severity: 'warning',
    order: 105,
    label: 'Shared JDB key',
    title: 'Shared JDB keys',
    meaning:
      'Scripts of two mods each replace one JDB root key, or one replaces what the other uses as a JFormDB storage.',
    advice:
      'Unless the two are meant to share it, ask one author to rename the key, or leave one mod out. No order helps.',
    identity: 'unordered',
    table: listed(rootClashes),
  },
];

function rootKeyOf(set: ConfigSet, { known: { name }, args }: KnownCall): string | undefined {
  const constants = constantsOf(set);
  if (name === 'jdb.setobj' || name.endsWith('entry')) return constants.text(args[0]);
  const isSetter = name === 'jdb.solveobjsetter';
  const path = (isSetter ? constants.text(args[0]) : constants.startOf(args[1])) ?? '';
  const { key, end } = stepAt(path, 0);
  // A storage's name must be followed by more of the path, and a replaced key by none.
  return typeof key === 'string' && isSetter === end >= path.length ? key : undefined;
}

function claimsByRoot(set: ConfigSet): Map<string, Map<StoredFile, Claim>> {
  const roots = new Map<string, Map<StoredFile, Claim>>();
  for (const { file, call } of callsTo(set, /^(?:jdb\.(?:setobj|solveobjsetter)|jformdb\.\w+)$/)) {
    const key = rootKeyOf(set, call);
    const { domains, name } = call.known;
    const domain = domains && (domainAmong(set, domains, call.name.key) ?? domains[0]);
    if (!key) continue;
    const root = JSON.stringify([domain?.key ?? '', foldCase(key)]);
    const claims = roots.get(root) ?? new Map<StoredFile, Claim>();
    const claim = claims.get(file) ?? { file, key, domain: domain?.text, replacing: [], storing: [] };
    claim[name.startsWith('jdb.') ? 'replacing' : 'storing'].push(call);
    roots.set(root, claims.set(file, claim));
  }
  return roots;
}

function* rootClashes(set: ConfigSet): Generator<Finding> {
  const scriptOf = ({ file }: Claim): string => textOf(file).parsed.tree!.name.key;
  for (const [root, byFile] of [...claimsByRoot(set)].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const claims = [...byFile.values()].sort(
      ({ file: a }, { file: b }) => b.layer - a.layer || (a.path < b.path ? -1 : 1),
    );
    if (claims[0]!.file.layer === claims.at(-1)!.file.layer) continue;
    for (const first of claims.filter(({ replacing }) => replacing.length > 0)) {
      for (const second of claims) {
        const isListedLater = second.replacing.length > 0 && second.file.layer > first.file.layer;
        // The game has one script of each name, wherever its sources lie.
        if (second.file.layer === first.file.layer || isListedLater || scriptOf(first) === scriptOf(second)) continue;
        yield {
          kind: 'jdb-root-clash',
          certainty: 'certain',
          parties: [first.file, second.file],
          subject: root,
          describe: () => describe(first, second),
        };
      }
    }
  }
}

function describe(first: Claim, second: Claim): Description {
  const key = `the JDB key ${quote(first.key)}${first.domain ? ` of the domain ${first.domain}` : ''}`;
  const [one, other] = [nameOfFile(first.file), nameOfFile(second.file)];
  const message =
    second.replacing.length > 0
      ? `${one} and ${other} each replace ${key}. Whichever runs later throws away what the other has stored there.`
      : `${one} replaces ${key}, which ${other} uses as a JFormDB storage. Each throws away what the other has stored there.`;
  return { message, places: () => [first, second].flatMap(placesOf) };
}

function placesOf({ file, replacing, storing }: Claim): LabelledPlace[] {
  const { path, mod } = file;
  const place = (label: string) => (call: KnownCall) => ({ mod, path, label, ...textOf(file).lines.rangeOf(call) });
  return [...replacing.map(place('replaces the key')), ...storing.map(place('uses the storage'))].slice(
    0,
    MAX_PLACES / 2,
  );
}
