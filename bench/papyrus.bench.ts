import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { validate } from '../src/core/check/validate.ts';
import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile, type ModFile } from '../src/core/files/mod-file.ts';
import { textOf } from '../src/formats/papyrus/source.ts';
import { medianRatio, median, samplesOf, timeMs, type Benchmark } from './harness.ts';

const SCRIPT_BYTES = 10_000;
const [FEW, MANY] = [100, 1000];
const SETTINGS = storedFile('Bench/settings.json', Buffer.from('{"rates": {"walk": 1.5}}'));

const functionOf = (script: number, index: number): string => `
; Works out the fare for stop ${index}, and remembers it.
Float Function Fare${index}(Actor traveller, Int stops = ${script % 7})
    Int settings = JValue.readFromFile(Folder + "settings.json")
    Float fare = JValue.solveFlt(settings, ".rates.walk") * (stops + ${index}) / 2.0
    While stops > 0 && !traveller.IsDead()
        If stops % 3 == 0
            fare += Math.Sqrt(traveller.GetActorValue("Speechcraft"))
        ElseIf traveller.GetAnimationVariableBool("bIsRiding")
            Debug.Trace("Riding past stop " + stops)
        EndIf
        stops -= 1
    EndWhile
    JMap.setFlt(fares, "stop${index}", fare)
    Return fare
EndFunction
`;

/** Dense code that every check has to look at, with one finding: an unowned container. */
function scriptOf(script: number, round: number): string {
  let text = `ScriptName Ferry${script} extends Quest\n{Round ${round}}\nString Property Folder = "Data/Bench/" AutoReadOnly\nInt fares\n`;
  text += 'Event OnInit()\n    fares = JMap.object()\nEndEvent\n';
  for (let index = 0; text.length < SCRIPT_BYTES; index++) text += functionOf(script, index);
  return text;
}

const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-bench-'));
  let round = 0;
  /** Contents that no cache has seen. */
  const writeFresh = (count: number): string[] => {
    round++;
    return Array.from({ length: count }, (_, script) => {
      writeFileSync(join(folder, `Ferry${script}.psc`), scriptOf(script, round));
      return `Ferry${script}.psc`;
    });
  };
  const read = (names: readonly string[]): ModFile[] =>
    names.map((name) => storedFile(`Scripts/Source/${name}`, readFileSync(join(folder, name))));
  const check = (files: readonly ModFile[]): void =>
    assert.equal(
      validate(new ConfigSet([{ mod: null, files: [SETTINGS, ...files] }])).diagnostics.length,
      files.length,
    );
  const checkFresh = (count: number): Promise<number> => {
    const files = read(writeFresh(count));
    return timeMs(() => check(files));
  };
  try {
    const names = writeFresh(MANY);
    const ms = await samplesOf(
      {
        async few() {
          let total = 0;
          for (let run = 0; run < MANY / FEW; run++) total += await checkFresh(FEW);
          return total / (MANY / FEW);
        },
        many: () => checkFresh(MANY),
        hash: () => timeMs(() => read(names)),
      },
      5,
    );

    // The same contents, read anew as another mod would bring them.
    const few = writeFresh(FEW);
    const [first, second] = [read(few), read(few)];
    const trees = new Set(
      [first, second].flatMap((files) => {
        check(files);
        return files.map(({ sha256, bytes }) => textOf({ sha256, bytes: bytes! }).parsed);
      }),
    );
    const shown = (samples: number[]): string => `${median(samples).toFixed(0)} ms`;
    return [
      {
        name: 'Parsing and checking ten times the scripts',
        ratio: medianRatio(ms.many, ms.few),
        target: { atMost: 15 },
        detail: `${shown(ms.many)}, ${shown(ms.few)}`,
      },
      {
        name: 'Parsing and checking 1,000 scripts of 10 kB ÷ reading and hashing them',
        ratio: medianRatio(ms.many, ms.hash),
        target: { atMost: 50 },
        detail: `${shown(ms.many)}, ${shown(ms.hash)}`,
      },
      {
        name: 'Parses for each content, when two mods have it',
        ratio: trees.size / FEW,
        target: { atMost: 1 },
        detail: `${trees.size} trees for ${2 * FEW} files`,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
