import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import '../../../src/formats/index.ts';
import { judgeName } from '../../../src/core/behavior/judge.ts';
import { behaviorNamesOf } from '../../../src/core/behavior/source.ts';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { isOneEditFrom } from '../../../src/core/diagnostics/suggest.ts';

const empty = new ConfigSet([]);
const game = behaviorNamesOf(empty);

describe('judging a name', () => {
  it('knows the unmodded game, in any case and untrimmed', () => {
    expect([game.list('event')!.size, game.list('variable')!.size]).toEqual([1982, 301]);
    expect(judgeName(game, 'variable', 'STAGGERMAGNITUDE', 2)).toBeUndefined();
    expect(judgeName(game, 'variable', ' iState_NPCSneaking', 1)).toBeUndefined();
    expect(judgeName(game, 'variable', 'bPerkQuickShot', 0)?.kind).toBe('other-type');
  });

  it('calls only a long name that is one edit away a near miss', () => {
    expect(judgeName(game, 'event', 'IdleTaek')?.hint()).toBe('Did you mean "IdleTake"?');
    expect(judgeName(game, 'event', 'IdleTakes')?.kind).toBe('near-miss');
    expect(judgeName(game, 'event', 'IdleTak')?.kind).toBe('unknown');
    expect(judgeName(game, 'event', 'IdleTakers')?.kind).toBe('unknown');
  });

  it("lets a request's own list replace everything", () => {
    const declared = behaviorNamesOf(empty, { animationEvents: ['Wave'] });
    expect(judgeName(declared, 'event', 'IdleTake')?.kind).toBe('missing');
    expect(judgeName(declared, 'event', 'Wav')?.hint()).toBe('Did you mean "Wave"?');
    expect(judgeName(declared, 'variable', 'Speed', 0)).toBeUndefined();
  });

  it('finds every near miss that comparing all names finds', () => {
    const word = fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 7, maxLength: 10 });
    const agrees = fc.property(word, fc.array(word, { maxLength: 8 }), (name, known) => {
      fc.pre(name.length >= 8 && !known.includes(name));
      const fault = judgeName(behaviorNamesOf(empty, { animationEvents: known }), 'event', name);
      expect(fault?.known !== undefined).toBe(known.some((other) => isOneEditFrom(name, other)));
    });
    fc.assert(agrees, { seed: 1, numRuns: 2000 });
  });
});
