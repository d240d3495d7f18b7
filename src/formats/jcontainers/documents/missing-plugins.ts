import type { LoadOrder } from '../model/load-order.ts';
import { readText, type Document } from './read.ts';

/** The last reading of each document under a load order that lacks some of its plugins. */
const withoutPlugins = new WeakMap<Document, { readonly missing: string; readonly document: Document }>();

/** The plugins that the document names and the load order lacks. */
export function missingFrom(document: Document, order: LoadOrder): readonly string[] {
  return order.plugins ? document.plugins.filter((plugin) => !order.loads(plugin)) : [];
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
