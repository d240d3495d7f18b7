import type { ReactNode } from 'react';
import { Select } from '../ui/fields.tsx';
import { createStore, useStore } from '../ui/store.ts';

const LANGUAGES = Object.entries({
  English: 1252,
  Russian: 1251,
  'Polish, Czech or Hungarian': 1250,
  Greek: 1253,
  Turkish: 1254,
  Hebrew: 1255,
  Arabic: 1256,
  Baltic: 1257,
  Vietnamese: 1258,
  Thai: 874,
  Japanese: 932,
  'Simplified Chinese': 936,
  Korean: 949,
  'Traditional Chinese': 950,
  'Any, set to UTF-8': 65001,
}).map(([language, codePage]) => [String(codePage), `${language} (code page ${codePage})`] as const);

/** For the next mod that is dropped. A zip's names depend on it, so it is chosen first. */
export const codePageStore = createStore<number | undefined>(undefined);

export function CodePageField(): ReactNode {
  const codePage = useStore(codePageStore);
  return (
    <details className="panel padded" open={codePage !== undefined}>
      <summary>Are its names in another alphabet?</summary>
      <Select
        label="Language of the Windows that made it"
        value={codePage === undefined ? LANGUAGES[0]![0] : String(codePage)}
        options={LANGUAGES}
        onChange={(chosen) => codePageStore.set(Number(chosen))}
      />
    </details>
  );
}
