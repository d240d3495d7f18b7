import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';

interface VirtualListProps<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly rowHeight: number;
  readonly keyOf: (item: Item) => string;
  /** The index of a row to bring into view. It stays rendered, so that it keeps the focus or a drag. */
  readonly current?: number;
  readonly children: (item: Item, index: number) => ReactNode;
}

/** Renders only the rows that are in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, rowHeight, keyOf, children, current = -1 } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    rangeExtractor: (range) => {
      const kept = current >= 0 && current < items.length ? [current] : [];
      return [...new Set([...defaultRangeExtractor(range), ...kept])].sort((a, b) => a - b);
    },
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [rows, current]);
  return (
    <div ref={scroller} className="virtual">
      <ul aria-label={label} style={{ height: items.length * rowHeight }}>
        {items.length > 0 &&
          rows.getVirtualIndexes().map((index) => (
            <li
              key={keyOf(items[index]!)}
              aria-setsize={items.length}
              aria-posinset={index + 1}
              style={{ top: index * rowHeight, height: rowHeight }}
            >
              {children(items[index]!, index)}
            </li>
          ))}
      </ul>
    </div>
  );
}
