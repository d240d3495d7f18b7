import type { LoadOrder } from '../model/load-order.ts';
import { readText, type Document } from './read.ts';

/** The last reading of each document under a load order that lacks some of its plugins. */
const withoutPlugins = new WeakMap<Document, { readonly missing: string; readonly document: Document }>();
const namedPlugins = new WeakMap<Document, readonly string[]>();
const missingPlugins = new WeakMap<LoadOrder, WeakMap<Document, readonly string[]>>();

/** The plugins that the document names and the load order lacks. */
export function missingFrom(document: Document, order: LoadOrder): readonly string[] {
  if (!order.plugins) return [];
  let known = missingPlugins.get(order);
  if (!known) missingPlugins.set(order, (known = new WeakMap()));
  let missing = known.get(document);
  if (!missing) {
    const named = namedPlugins.get(document) ?? [...new Set(document.mentions.map(({ form }) => form.plugin))];
    namedPlugins.set(document, named);
    known.set(document, (missing = named.filter((plugin) => !order.loads(plugin))));
  }
  return missing;
}

/** A missing plugin's forms are None, and its JFormMap keys are dropped. Most documents are the same in any order. */
export function underLoadOrder(document: Document, order: LoadOrder): Document {
  const missing = missingFrom(document, order).join('|');
  if (missing === '') return document;
  let reading = withoutPlugins.get(document);
  if (reading?.missing !== missing) {
    withoutPlugins.set(document, (reading = { missing, document: readText(document.text, order) }));
  }
  return reading.document;
}
