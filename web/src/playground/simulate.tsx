import type { ReactNode } from 'react';
import { builtInEvent, customEvent, eventKey, EVENTS, type GameEvent } from '../../../src/formats/daf/events.ts';
import type { EventInUse } from '../../../src/formats/daf/simulation/schemas.ts';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import { api } from '../api/api.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { Select } from '../ui/fields.tsx';
import { Loaded } from '../ui/states.tsx';
import { setUrlQuery, useUrlQuery, wholeNumber } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { counted } from '../ui/words.ts';
import { CopyRequest } from './copy-request.tsx';
import { factsOn, wellFormed } from './event-facts.ts';
import { EventForm } from './event-form.tsx';
import { SimulationResult } from './simulation-result.tsx';
import { useWorld } from './use-world.ts';

const NOTHING_KNOWN: Snapshot = {};
const SELECTION =
  'status winner { mod path } delayMs steps { animation status startMs durationMs } missing { message }';

export function Simulate({ source }: { source: Source }): ReactNode {
  const events = useWholeList(api.eventsInUse, { source });
  return <Loaded query={events}>{(inUse) => <Bench source={source} inUse={inUse} />}</Loaded>;
}

function Bench({ source, inUse }: { source: Source; inUse: readonly EventInUse[] }): ReactNode {
  const query = useUrlQuery();
  const chosen = query.customEvent ? customEvent(query.customEvent) : builtInEvent(wholeNumber(query.event) ?? 0);
  const events = new Map(inUse.toSorted((a, b) => b.presets - a.presets).map((use) => [eventKey(use.event), use]));
  for (const event of chosen ? [...EVENTS, chosen] : EVENTS) {
    if (!events.has(eventKey(event))) events.set(eventKey(event), { event, presets: 0, filters: [] });
  }
  const key = chosen ? eventKey(chosen) : [...events.keys()][0]!;
  const use = events.get(key)!;
  const world = useWorld(NOTHING_KNOWN);
  // The event is the page's own, since an answer's does not say that a pickup removes its Target.
  const event = eventOf(use.event);
  const body = { source, ...choiceOf(event), snapshot: wellFormed(factsOn(event, useSettled(world.snapshot))) };
  const choose = (next: GameEvent): void => {
    // "No Target" was said of the event before, and is not what a pickup should start with.
    if (next.target === 'always' && world.snapshot.target === null)
      world.onChange({ ...world.snapshot, target: undefined });
    setUrlQuery({ event: null, customEvent: null, ...choiceOf(next) });
  };
  const result = useApi(api.simulate, body, { live: true });
  return (
    <div className="with-sidebar">
      <div className="panel padded stack">
        <Select
          label="Event"
          value={key}
          options={[...events].map(
            ([value, { event, presets }]) => [value, `${event.name} · ${counted(presets, 'preset')}`] as const,
          )}
          onChange={(value) => choose(events.get(value)!.event)}
        />
        <EventForm
          key={key}
          snapshot={factsOn(event, world.snapshot)}
          onChange={world.onChange}
          event={event}
          filters={use.filters}
          missing={result.data?.event.name === use.event.name ? result.data.missing : []}
        />
      </div>
      <div className="stack" aria-busy={result.isPlaceholderData}>
        <Loaded query={result}>
          {(simulation) => (
            <SimulationResult
              source={source}
              simulation={simulation}
              actions={<CopyRequest request={{ path: '/simulate', body, field: 'simulate', selection: SELECTION }} />}
            />
          )}
        </Loaded>
      </div>
    </div>
  );
}

function eventOf({ id, name }: GameEvent): GameEvent {
  return builtInEvent(id ?? 0) ?? customEvent(name);
}

function choiceOf({ id, name }: GameEvent): { event: number } | { customEvent: string } {
  return id === null ? { customEvent: name } : { event: id };
}
