// Each format's own tests have its rules. This shows that no way of saving an example goes unnoticed and misread.
import { describe, expect, it } from 'vitest';
import { getConflict, listConflicts } from '../../../src/analysis/list.ts';
import { validate } from '../../../src/core/check/validate.ts';
import { evaluateVariables } from '../../../src/formats/daf/answers/evaluate.ts';
import { simulate } from '../../../src/formats/daf/answers/simulate.ts';
import { solve } from '../../../src/formats/jcontainers/answers/solve.ts';
import { exampleFiles } from '../../support/examples.ts';
import { DAF, setOf } from '../../support/files.ts';

const MOD = exampleFiles('careful-reach', 'camp-supplies');
const DOCUMENT = 'SKSE/Plugins/CampSupplies/settings.json';

function behaviourOf(files: typeof MOD) {
  const set = setOf(files);
  const world = { actor: { position: { z: 0 } }, target: { position: { z: 20 } } };
  const matches = (id: string) =>
    simulate(set, { event: 5, snapshot: { ...world, form: { id, type: 'MISC' } } }).candidates.some(
      ({ path, outcome }) => path.endsWith('reach.json') && outcome !== 'filtered',
    );
  return [
    ...['0xF~Skyrim.esm', '0xA~Skyrim.esm', '0xB~Skyrim.esm'].map(matches),
    evaluateVariables(set, { variables: 'CarefulReach/reach', duration: 'reachMs', snapshot: world }).durationMs,
    solve(set, { document: DOCUMENT, path: '.kit[1].count' }).value,
  ];
}

const EXPECTED = [false, false, true, 1400, 3];

describe.each([
  `${DAF}/animData/CarefulReach/reach.json`,
  `${DAF}/varData/CarefulReach/reach.json`,
  `${DAF}/formGroups/CarefulReach_Trinkets.txt`,
  DOCUMENT,
])('%s', (path) => {
  const { [path]: original, ...others } = MOD;
  const text = original!.toString();

  it.each([
    ['CRLF', path, text.replaceAll('\n', '\r\n')],
    ['CR', path, text.replaceAll('\n', '\r')],
    ['blanks at the ends of lines', path, `${text.replaceAll('\n', ' \t\n')}\n \n`],
    ['no final line end', path, text.trimEnd()],
    ['its folders in capitals', path.replace(/^.*\//, (folders) => folders.toUpperCase()), text],
  ])('gives the clean result with %s', (_, savedPath, saved) => {
    const files = { ...others, [savedPath]: Buffer.from(saved) };
    expect(behaviourOf(files)).toEqual(EXPECTED);
    expect(validate(setOf(files)).valid).toBe(true);
  });

  it.each([
    ['byte-order mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['UTF-16', Buffer.from(text, 'utf16le')],
  ])('gives the clean result or names the cause: %s (%#)', (cause, saved) => {
    const files = { ...others, [path]: saved };
    const messages = validate(setOf(files)).diagnostics.flatMap((found) => (found.path === path ? found.message : []));
    if (messages.length > 0) expect(messages.join()).toContain(cause);
    else expect(behaviourOf(files)).toEqual(EXPECTED);
  });
});

it.each([
  `${DAF}/animData/CarefulReach/reach.json`,
  `${DAF}/varData/CarefulReach/reach.json`,
  `${DAF}/formGroups/CarefulReach_Trinkets.txt`,
])('a conflict and a simulation name UTF-16 in %s as the cause', (path) => {
  const set = setOf({ ...MOD, [path]: Buffer.from(`\uFEFF${MOD[path]!.toString()}`, 'utf16le') });
  const finding = getConflict(set, listConflicts(set, { kind: 'broken-preset' }).items[0]!);
  expect(finding.message).toContain('saved as UTF-16');
  expect(finding.fix!.advice).toContain('Save it as UTF-8');
  expect(finding.places.at(-1)!.path).toBe(path);
  expect(simulate(set, { event: 5 }).notLoaded[0]!.reason).toContain('saved as UTF-16');
});
