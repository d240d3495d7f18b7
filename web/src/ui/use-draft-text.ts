import { useState } from 'react';

/**
 * The text of a box that edits a parsed value. What was typed stays, such as "1." or "a, ", for as long as the value
 * is still the one that it gave. `shown` is the value's own spelling, and `commit` returns the new value's.
 */
export function useDraftText(shown: string, commit: (text: string) => string): [string, (text: string) => void] {
  const [typed, setTyped] = useState({ text: shown, meaning: shown });
  return [typed.meaning === shown ? typed.text : shown, (text) => setTyped({ text, meaning: commit(text) })];
}
