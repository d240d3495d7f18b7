import type { ConfigSet } from '../../../core/config-set.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { spellLine } from '../../../core/forms/distribution.ts';
import type { FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { keywordDistributionOf, ownDistributionOf, type Distribution } from '../distribution.ts';
import { readFilesOf } from '../files.ts';
import type { KeywordOrigin, KeywordRequest, LineExplanation } from '../schemas.ts';
import { explainDropped, explainLine } from './explain.ts';
import { infoOf } from './line-list.ts';
import { askedRecord, describeRecord } from './records.ts';

const MAX_EXPLAINED_LINES = 200;
const BEST_FIRST = ['yes', 'undecided', 'no'];

export function explainKeyword(set: ConfigSet, request: KeywordRequest): KeywordOrigin {
  const distribution = ownDistributionOf(set);
  const { names, finder } = distribution;
  const record = askedRecord(finder.catalog, request.form);
  const identifier = finder.catalog.identify(request.keyword);
  const found = finder.catalog.lookup(identifier);
  const known =
    names.keyword(request.keyword) ??
    (found.status === 'found' ? { key: found.record.key, text: found.record.editorId ?? found.record.id } : undefined);
  const { key, text } = known ?? identifier;

  const [subject, keyword] = [record.editorId ?? record.id, quote(text)];
  const ownKeywords = finder.catalog.keywordsOf(record)?.map((form) => finder.link(form));
  const own = ownKeywords?.some((link) => link.key === key) ?? false;
  const gain = distribution.gainsOf(record).find((gained) => gained.key === key);
  const { lines, omitted } = linesOn(set, distribution, record, key, text, gain);
  const answer = (verdict: KeywordOrigin['verdict'], message: string): KeywordOrigin => {
    return { record: describeRecord(finder.catalog, record), keyword: text, verdict, own, message, lines, omitted };
  };

  if (own) return answer('yes', `${subject} has ${keyword} from its record in ${record.plugin}.`);
  if (gain?.certain) return answer('yes', `${subject} gets ${keyword} from ${spellLine(gain)}.`);
  const ofRace = record.type === 'NPC_' ? distribution.subjectOf(record).keywords.get(key) : undefined;
  if (ofRace?.verdict === true) return answer('yes', `${subject} has ${keyword} through its race.`);
  if (gain) return answer('undecided', `${subject} may get ${keyword} from ${spellLine(gain)}. ${lines[0]!.reason}`);
  if (ofRace) return answer('undecided', `${subject} may have ${keyword} through its race.`);
  const [unread] = keywordDistributionOf(set).unreadFiles;
  if (unread !== undefined)
    return answer('undecided', `No line gives ${subject} ${keyword}, but ${unread} was not read.`);
  const mayBeOwn =
    identifier.kind === 'editor' && found.status !== 'found' && ownKeywords?.some(({ foreign }) => foreign);
  if (!ownKeywords || mayBeOwn) {
    return answer(
      'undecided',
      `No line gives ${subject} ${keyword}, but the plugins at hand do not name all the keywords of its record.`,
    );
  }
  if (lines.length > 0) {
    return answer(
      'no',
      `${subject} lacks ${keyword}: ${countOf(lines.length + omitted, 'line hands', 'lines hand')} it out, but not to this record.`,
    );
  }
  const meant = known
    ? undefined
    : didYouMean(
        text,
        [...finder.keywords.values(), ...names.created.values()].map(({ editorId }) => editorId!),
      );
  return answer(
    'no',
    `${subject} lacks ${keyword}: no line hands it out to records of type ${record.type}.${meant ? ` ${meant}` : ''}`,
  );
}

/** With those that the game drops, since one of them is often the answer to "why not?". */
function linesOn(
  set: ConfigSet,
  distribution: Distribution,
  record: FormRecord,
  key: FormKey,
  text: string,
  gain: { readonly path: string; readonly line: number } | undefined,
): { lines: LineExplanation[]; omitted: number } {
  const kept = new Map(
    distribution.lines.map((line) => [`${line.place.path}:${line.place.line}:${line.distributor}`, line]),
  );
  const explainers: (() => LineExplanation)[] = [];
  for (const source of readFilesOf(set)) {
    for (const written of source.document.lines) {
      if (written.kind !== 'giving' || written.atDeath || (written.type ?? record.type) !== record.type) continue;
      const line = kept.get(`${source.file.path}:${written.line}:${source.distributor}`);
      const { identifier, text: name } = written.gives;
      const isNamed =
        name.trim().toLowerCase() === text.toLowerCase() || ('key' in identifier && identifier.key === key);
      if (line ? line.gives.key !== key : !isNamed) continue;
      const info = infoOf(source, written);
      const explain = (): LineExplanation =>
        line
          ? explainLine(distribution, line, info, record)
          : explainDropped(info, 'The game drops this line. A check of the file says why.');
      if (gain?.path === info.path && gain.line === info.line) explainers.unshift(explain);
      else explainers.push(explain);
    }
  }
  const lines = explainers.slice(0, MAX_EXPLAINED_LINES).map((explain) => explain());
  lines.sort((a, b) => BEST_FIRST.indexOf(a.verdict) - BEST_FIRST.indexOf(b.verdict));
  return { lines, omitted: explainers.length - lines.length };
}
