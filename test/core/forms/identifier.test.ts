import { expect, test } from 'vitest';
import { CONDITION_FUNCTIONS } from '../../../src/core/forms/condition-functions.ts';
import { FORM_TYPES, formTypeOf } from '../../../src/core/forms/form-types.ts';
import { fromFullFormId, parseIdentifier, PLAYER, spellForm } from '../../../src/core/forms/identifier.ts';

test.each(['0x800~MyMod.esp', '800~mymod.ESP', '0X00000800~MyMod.esp'])('%s is one local FormID', (text) => {
  expect(parseIdentifier(text)).toMatchObject({ kind: 'local', key: '800~mymod.esp', id: 0x800, prefixed: false });
});

test.each([
  ['0x05000800~A.esp', 0x800],
  ['0xFE012800~A.esp', 0x800],
  ['0x1800~A.esl', 0x800],
])('the load-order prefix of %s is noticed and dropped', (text, id) => {
  expect(parseIdentifier(text)).toMatchObject({ id, prefixed: true });
});

test('a full FormID is local only in the five fixed masters', () => {
  expect(parseIdentifier('02000800')).toMatchObject({ kind: 'local', plugin: 'Dawnguard.esm', id: 0x800 });
  expect(parseIdentifier('05000800').kind).toBe('load-order');
  expect(fromFullFormId(20).key).toBe(PLAYER.key);
});

test.each(['IronSword', '0x800', 'x~A.esp', '123456789~A.esp'])('%s is an EditorID, without case', (text) => {
  expect(parseIdentifier(text)).toEqual({ kind: 'editor', text, key: parseIdentifier(text.toUpperCase()).key });
});

test('answers spell a form in upper-case hex without leading zeros', () => {
  expect(spellForm('Skyrim.esm', 0x012eb7)).toBe('0x12EB7~Skyrim.esm');
});

test('form types are found by number and by signature', () => {
  expect(formTypeOf('weap')).toEqual({ number: 41, signature: 'WEAP', name: 'Weapon' });
  expect(FORM_TYPES[43]?.signature).toBe('NPC_');
  expect(formTypeOf('NOPE')).toBeUndefined();
});

test('a condition function knows its parameters and whether DAF can call it', () => {
  expect(CONDITION_FUNCTIONS.get(59)).toMatchObject({
    name: 'GetStageDone',
    support: 'ok',
    parameters: [{ takes: 'form', recordTypes: ['QUST'] }, { takes: 'number' }],
  });
  expect(CONDITION_FUNCTIONS.get(447)).toMatchObject({ support: 'unsupported', parameters: [{ takes: 'other' }] });
});
