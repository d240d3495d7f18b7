import { expect, it } from 'vitest';
import { builtInEvent, customEvent } from '../../src/formats/daf/events.ts';
import { factsOn, wellFormed } from '../../web/src/playground/event-facts.ts';

it('keeps "none" only for an event that can lack the thing', () => {
  const none = { form: null, target: null };
  const events = [customEvent('Wave'), builtInEvent(1)!, builtInEvent(5)!, builtInEvent(6)!, builtInEvent(10)!];
  expect(events.map((event) => factsOn(event, none))).toEqual([none, {}, { target: null }, { target: null }, {}]);
});

it.each(['0xF', 'F', '0xF~Skyrim', '0xF ~Skyrim.esm', '0xF~ Skyrim.esm', 'Gold001', ' '])(
  'takes the FormID "%s" as not known',
  (id) => {
    expect(wellFormed({ form: { id, type: 'MISC' } })).toEqual({ form: { type: 'MISC' } });
  },
);

it('trims names, and takes a list with a malformed one as not known', () => {
  const given = {
    form: { id: ' 0000000F ', keywords: ['Gold', '0x8'] },
    actor: { location: null, keywords: ['Nord '] },
  };
  expect(wellFormed(given)).toEqual({ form: { id: '0000000F' }, actor: { location: null, keywords: ['Nord'] } });
});
