import { useState, type ReactNode } from 'react';
import { Button } from './buttons.tsx';
import { grouped } from './words.ts';

const FIRST_ROWS = 25;
const MORE_ROWS = 100;

interface RowsProps<Item> {
  readonly items: readonly Item[];
  /** Gives an `li` with a key. */
  readonly children: (item: Item, index: number) => ReactNode;
}

/** The first rows of a list that is already loaded, and a last one that shows more. */
export function FirstRows<Item>({ items, children }: RowsProps<Item>): ReactNode {
  const [shown, setShown] = useState(FIRST_ROWS);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <li>
          <Button onClick={() => setShown(shown + MORE_ROWS)}>Show more ({grouped(items.length - shown)} left)</Button>
        </li>
      )}
    </>
  );
}
