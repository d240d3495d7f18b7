import { GripVertical, Layers, SearchX, X } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState, type DragEvent, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { modUrl } from '../shell/links.ts';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { counted, grouped } from '../ui/words.ts';
import { PinDialog } from './pin-dialog.tsx';
import type { ListedMod } from './mod-list.ts';

const KEY_STEPS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
  ['PageUp', -10],
  ['PageDown', 10],
  ['Home', -Infinity],
  ['End', Infinity],
]);

interface ModOrderProps {
  readonly mods: readonly ListedMod[];
  readonly onChange: (mods: ListedMod[]) => void;
}

export function ModOrder({ mods, onChange }: ModOrderProps): ReactNode {
  const [filter, setFilter] = useState('');
  const [held, setHeld] = useState<string>();
  const [drag, setDrag] = useState<{ from: number; over?: number }>();
  const [editing, setEditing] = useState<number>();
  const [announcement, setAnnouncement] = useState('');
  const heldHandle = useRef<HTMLButtonElement>(null);
  const movedByKey = useRef(false);
  const rows = useMemo(
    () =>
      mods
        .map((pin, position) => ({ ...pin, position }))
        .filter(({ mod }) => mod.includes(filter.trim().toLowerCase())),
    [mods, filter],
  );
  useLayoutEffect(() => {
    // Moving an element within the page takes the focus from it.
    if (movedByKey.current) heldHandle.current?.focus({ preventScroll: true });
    movedByKey.current = false;
  }, [mods]);

  const move = (from: number, wanted: number, pin = mods[from]!): void => {
    const to = Math.max(0, Math.min(mods.length - 1, wanted));
    if (to === from && pin === mods[from]) return;
    onChange(mods.toSpliced(from, 1).toSpliced(to, 0, pin));
    setHeld(pin.mod);
    setAnnouncement(`${pin.mod} is now number ${grouped(to + 1)} of ${grouped(mods.length)}.`);
  };
  const moveByKey = (event: KeyboardEvent, position: number): void => {
    const step = KEY_STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    movedByKey.current = true;
    move(position, position + step);
  };
  const dragHandlers = (mod: string, position: number): object => ({
    onDragStart(event: DragEvent) {
      event.dataTransfer.setData('application/x-loadstone-mod', mod);
      event.dataTransfer.effectAllowed = 'move';
      setHeld(mod);
      setDrag({ from: position });
    },
    onDragOver(event: DragEvent) {
      if (!drag) return;
      event.preventDefault();
      if (drag.over !== position) setDrag({ ...drag, over: position });
    },
    onDrop: () => drag && move(drag.from, position),
    onDragEnd: () => setDrag(undefined),
  });
  const find = (
    <input
      type="search"
      aria-label="Find a mod in the pack"
      placeholder="Find"
      value={filter}
      onChange={(event) => setFilter(event.target.value)}
    />
  );

  return (
    <Panel title={counted(mods.length, 'mod')} actions={mods.length > 0 && find}>
      {mods.length === 0 && (
        <Empty icon={Layers} title="No mods yet">
          Search for mods, and add them in the order in which they are installed.
        </Empty>
      )}
      {mods.length > 0 && rows.length === 0 && <Empty icon={SearchX} title="No mod in the pack has that name" />}
      <VirtualList
        label="Mods in order"
        items={rows}
        rowHeight={40}
        keyOf={({ mod }) => mod}
        current={rows.findIndex(({ mod }) => mod === held)}
      >
        {({ mod, version, yanked, takenDown, position }) => (
          <div
            className="mod-row"
            draggable
            data-held={mod === held}
            data-drop={
              drag?.over !== position || drag.from === position ? undefined : drag.from < position ? 'below' : 'above'
            }
            {...dragHandlers(mod, position)}
          >
            <Button
              ref={mod === held ? heldHandle : undefined}
              look="quiet"
              icon={GripVertical}
              label={`Move ${mod}`}
              aria-describedby="order-help"
              onKeyDown={(event) => moveByKey(event, position)}
              onClick={() => setEditing(position)}
            />
            <span className="position muted small">{position + 1}</span>
            <span className="clip grow">
              <Link href={modUrl(mod, '', { version })} draggable={false}>
                {mod}
              </Link>
            </span>
            {takenDown ? <Badge tone="error">Taken down</Badge> : yanked && <Badge tone="warning">Withdrawn</Badge>}
            <Button look="quiet" title="Change the version or position" onClick={() => setEditing(position)}>
              <span className="clip version">{version}</span>
            </Button>
            <Button
              once
              look="quiet"
              icon={X}
              label={`Remove ${mod}`}
              onClick={() => onChange(mods.toSpliced(position, 1))}
            />
          </div>
        )}
      </VirtualList>
      <p id="order-help" className="muted small padded footnote">
        A later mod’s file replaces an earlier one’s. Drag a row to move it, or go to its handle and use the arrow keys.
      </p>
      <p className="unseen" role="status">
        {announcement}
      </p>
      {editing !== undefined && (
        <PinDialog
          pin={mods[editing]!}
          position={editing}
          count={mods.length}
          onApply={(pin, position) => move(editing, position, pin)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Panel>
  );
}
