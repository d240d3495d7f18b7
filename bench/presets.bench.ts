import assert from 'node:assert/strict';
import { validate } from '../src/core/check/validate.ts';
import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile, type ModFile } from '../src/core/files/mod-file.ts';
import { simulate } from '../src/formats/daf/answers/simulate.ts';
import { DAF_ROOT } from '../src/formats/daf/layout.ts';
import { medians, timeMs, type Benchmark } from './harness.ts';

const LINES_PER_PRESET = 10;
let generation = 0;

/** Every preset names one group, which grows with their number. No content repeats, so that no cache helps. */
function generate(presets: number): ConfigSet {
  const salt = generation++;
  const file = (path: string, text: string): ModFile => storedFile(`${DAF_ROOT}/${path}`, Buffer.from(text));
  const members = Array.from({ length: presets * LINES_PER_PRESET }, (_, at) => `Item${salt}x${at}`);
  const files = [file('formGroups/Many.txt', members.join('\n'))];
  for (let at = 0; at < presets; at++) {
    const preset = {
      events: [1],
      priority: at,
      animations: ['Take'],
      variables: [`v${at}`],
      durations: ['ms'],
      forms: ['Many', `!${members[at]}`],
      keywords: [`Kind${at}`],
    };
    files.push(
      file(`animData/Mod${at % 50}/p${at}.json`, JSON.stringify(preset)),
      file(`varData/Mod${at % 50}/v${at}.json`, JSON.stringify({ ms: salt * 10_000 + at })),
    );
  }
  return new ConfigSet([{ mod: null, files }]);
}

function checkAndSimulate(presets: number): Promise<number> {
  const set = generate(presets);
  const form = {
    editorId: `Item${generation - 1}x${presets * LINES_PER_PRESET - 1}`,
    keywords: [`Kind${presets - 1}`],
  };
  return timeMs(() => {
    assert.deepEqual(validate(set).diagnostics, []);
    assert.equal(simulate(set, { event: 1, snapshot: { form } }).winner?.priority, presets - 1);
    assert.equal(simulate(set, { event: 1 }).status, 'incomplete');
  });
}

const benchmark: Benchmark = async () => {
  const { small, large } = await medians(
    { small: () => checkAndSimulate(500), large: () => checkAndSimulate(5000) },
    3,
  );
  return [
    {
      name: 'Check and simulate ten times the presets, with a group ten times as large',
      ratio: large / small,
      target: { atMost: 15 },
      detail: `500 presets: ${small.toFixed(0)} ms. 5,000: ${large.toFixed(0)} ms.`,
    },
  ];
};

export default benchmark;
