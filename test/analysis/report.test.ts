import { expect, it } from 'vitest';
import { conflictReport } from '../../src/analysis/report.ts';
import { packOf } from '../support/files.ts';
import { findingsOf, preset, presetPath } from './packs.ts';

function reportOf(format, mod, note) {
  const set = packOf({ [mod]: { [presetPath('A')]: preset() }, Épée: { [presetPath('B')]: preset() } });
  const [{ id, fingerprint }] = findingsOf(set);
  return conflictReport(set, { format, title: mod, reviews: [{ id, fingerprint, note, by: 'curator', at: 'today' }] });
}

it('writes CSV that Excel opens as UTF-8, with no formula in it', () => {
  const csv = reportOf('csv', '=1+1', ' @SUM(A1);-2\n+3, "quoted"\0');
  expect(csv).toMatch(/^\ufeffid,severity,certainty,kind,mod,path,.*,witness\r\npreset-tie-\w+,warning,certain,/);
  expect(csv).toContain(`,'=1+1,${presetPath('A')},Épée,`);
  expect(csv).toContain(`,"' @SUM(A1);'-2\n'+3, ""quoted""\ufffd",`);
  expect(csv.endsWith('}"\r\n')).toBe(true);
});

it("writes Markdown in which users' text stays text", () => {
  const markdown = reportOf('markdown', '<b>a|b</b>', '[x](https://example.com) @all\n# `big`');
  expect(markdown).toContain('# Conflicts in \\<b\\>a\\|b\\</b\\>\n');
  expect(markdown).toContain('| \\<b\\>a\\|b\\</b\\> | Épée | 0 | 1 |\n');
  expect(markdown).toContain('| Tied presets | warning | 1 | 0 | 0 | 1 |\n');
  expect(markdown).toContain('  - Accepted: \\[x\\](https\\://example.com) \\@all \\# \\`big\\`\n');
});

it('says so when there is nothing to report', () => {
  expect(conflictReport(packOf({}), { format: 'markdown', title: 'calm' })).toBe(
    '# Conflicts in calm\n\nThe pack has 0 mods and loads 0 presets.\n\nNo findings to list.\n',
  );
});
