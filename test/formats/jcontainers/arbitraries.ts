import fc from 'fast-check';
import {
  isContainer,
  JArray,
  KeyedMap,
  type Container,
  type Key,
} from '../../../src/formats/jcontainers/model/containers.ts';
import { reachableFrom } from '../../../src/formats/jcontainers/model/copy.ts';
import { Float } from '../../../src/formats/jcontainers/model/float.ts';
import { Form, formOf } from '../../../src/formats/jcontainers/model/form.ts';

const form = fc
  .tuple(fc.constantFrom('Skyrim.esm', 'My "Mod".esp', 'Small.esl', ''), fc.integer({ min: 1, max: 0xfff }))
  .map(([plugin, id]) => formOf(plugin, id));
const text = fc.string({ unit: 'binary', maxLength: 4 }).filter((value) => !value.includes('\0'));
const scalar = fc.oneof(
  fc.constant(null),
  fc.integer(),
  text,
  form,
  fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => new Float(value)),
);

export const KEYS = {
  JArray: fc.integer({ min: -3, max: 3 }),
  JMap: fc.constantFrom('a', 'A', 'b', 'é', '__proto__', 'x]', 'two words', 'me@home', 'typeName'),
  JIntMap: fc.integer({ min: -3, max: 3 }),
  JFormMap: form,
};

const recipe = fc.constantFrom('JArray', 'JMap', 'JMap', 'JIntMap', 'JFormMap').chain((kind) =>
  fc.record({
    kind: fc.constant(kind),
    members: fc.array(fc.tuple<[Key, unknown]>(KEYS[kind], fc.oneof(scalar, fc.record({ link: fc.nat(5) }))), {
      maxLength: 5,
    }),
  }),
);

/** Containers that hold each other at random, so with sharing and cycles. */
export const graphs = fc.array(recipe, { minLength: 1, maxLength: 6 }).map((recipes): Container => {
  const containers = recipes.map(({ kind }) => (kind === 'JArray' ? new JArray() : new KeyedMap(kind)));
  containers.forEach((container, index) => {
    for (const [key, given] of recipes[index]!.members) {
      const link = typeof given === 'object' ? (given as { link?: number } | null)?.link : undefined;
      const value = link === undefined ? (given as never) : containers[link % containers.length]!;
      if (container.kind === 'JArray') container.values.push(value);
      else container.set(key, value);
    }
  });
  return containers[0]!;
});

/** Whether two graphs have the same values, and share their containers in the same way. It does not use the writer. */
export function sameGraph(left: Container, right: Container) {
  const partners = new Map([[left, right]]);
  for (const [a, b] of partners) {
    if (a.kind !== b.kind || a.values.length !== b.values.length) return false;
    for (const key of a.kind === 'JArray' ? a.values.keys() : a.keys) {
      const [x, y] = [a.get(key), b.get(key)];
      if (isContainer(x) && isContainer(y) && !partners.has(x)) partners.set(x, y);
      const expected = isContainer(x) ? partners.get(x) : x instanceof Float ? x.bits : x instanceof Form ? x.text : x;
      const actual = y instanceof Float ? y.bits : y instanceof Form ? y.text : y;
      if (expected !== actual || x?.constructor !== y?.constructor) return false;
    }
  }
  return reachableFrom([right]).size === partners.size;
}
