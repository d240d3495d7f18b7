import { useState, type ReactNode } from 'react';
import type { GameEvent } from '../../../src/formats/daf/events.ts';
import type { EventInUse } from '../../../src/formats/daf/simulation/schemas.ts';
import type { MissingFact } from '../../../src/core/snapshot/schemas.ts';
import { FORM_TYPES } from '../../../src/core/forms/form-types.ts';
import { Button } from '../ui/buttons.tsx';
import { Check, Select, TextField } from '../ui/fields.tsx';
import { useDraftText } from '../ui/use-draft-text.ts';
import { commaSeparated } from '../ui/words.ts';
import { malformedIn, mayLackTarget } from './event-facts.ts';
import { FactFields, SnapshotText, TargetField, type WorldProps } from './fact-fields.tsx';
import { distinct, factsAt, factsIn, valueAt, withExamples, withValue, type FactControl } from './facts.ts';

const SUGGESTED = 200;
const TYPES = FORM_TYPES.map(({ signature, name }) => [signature, `${name} (${signature})`] as const).sort((a, b) =>
  a[1].localeCompare(b[1]),
);

interface EventFormProps extends WorldProps {
  readonly event: GameEvent;
  /** They say what is worth asking. */
  readonly filters: EventInUse['filters'];
  readonly missing: readonly MissingFact[];
}

interface BoxProps extends WorldProps {
  readonly label: string;
  readonly path: readonly string[];
  readonly needed: boolean;
  readonly suggestions: readonly string[];
}

/** Asks only what a preset of the event filters on, what the answer waits for, and what has been said already. */
export function EventForm({ event, filters, missing, ...world }: EventFormProps): ReactNode {
  const { snapshot } = world;
  const waiting = missing.flatMap(factsAt);
  const [asked, setAsked] = useState<FactControl[]>([]);
  const facts = distinct([...asked, ...factsIn(snapshot), ...waiting]);
  // A box stays once it has appeared, so that it does not vanish from under the cursor when it is emptied.
  if (facts.length > asked.length) setAsked(facts);
  const named = new Map(filters.map(({ filter, values }) => [filter, values]));

  const box = (label: string, pointer: string, filter = ''): BoxProps | undefined => {
    const path = pointer.split('/').slice(1);
    const needed = missing.some((fact) => fact.pointer === pointer || pointer.startsWith(`${fact.pointer}/`));
    const isId = (name: string): boolean => /~|^(0x)?[\da-f]{7,8}$/i.test(name);
    const fits = (name: string): boolean =>
      pointer.endsWith('/id') ? isId(name) : !pointer.endsWith('/editorId') || !isId(name);
    const suggestions = (named.get(filter) ?? []).filter(fits).slice(0, SUGGESTED);
    const shown =
      named.has(filter) || valueAt(snapshot, path) !== undefined || missing.some((fact) => fact.pointer === pointer);
    return shown ? { ...world, label, path, needed, suggestions } : undefined;
  };
  const fields = (owner: FactControl['owner']): ReactNode => (
    <FactFields
      {...world}
      facts={facts.filter((fact) => fact.owner === owner)}
      needed={new Set(waiting.map(({ key }) => key))}
    />
  );
  const type = box('Type', '/form/type', 'form_types');

  return (
    <>
      {event.form !== 'none' && (
        <fieldset className="stack tight">
          <legend>{event.form === 'magic-effect' ? 'Magic effect' : 'Item'}</legend>
          {event.form === 'optional' && (
            <Check
              checked={snapshot.form === null}
              onChange={(none) => world.onChange({ ...snapshot, form: none ? null : {} })}
            >
              The event has no item
            </Check>
          )}
          {snapshot.form !== null && (
            <>
              <NameBox box={box('EditorID', '/form/editorId', 'forms')} />
              <NameBox box={box('FormID', '/form/id', 'forms')} />
              {type && <TypeBox {...type} />}
              <KeywordsBox box={box('Keywords', '/form/keywords', 'keywords')} />
            </>
          )}
        </fieldset>
      )}
      <fieldset className="stack tight">
        <legend>Actor</legend>
        <NameBox box={box('FormID', '/actor/id', 'actors')} />
        <NameBox box={box('EditorID', '/actor/editorId', 'actors')} />
        <NameBox box={box('Location', '/actor/location', 'locations')} none="In no location" />
        <KeywordsBox box={box('Keywords', '/actor/keywords', 'actor_keywords')} />
        {fields('actor')}
      </fieldset>
      {event.target !== 'never' && (
        <fieldset className="stack tight">
          <legend>Target</legend>
          {mayLackTarget(event) && (
            <div data-needed={missing.some(({ pointer }) => pointer === '/target')}>
              <TargetField {...world} />
            </div>
          )}
          <NameBox box={box('FormID', '/target/id')} />
          <NameBox box={box('EditorID', '/target/editorId')} />
          <NameBox box={box('Location', '/target/location')} none="In no location" />
          <KeywordsBox box={box('Keywords', '/target/keywords')} />
          {snapshot.target !== null && fields('target')}
        </fieldset>
      )}
      <fieldset className="stack tight">
        <legend>Globals</legend>
        {fields('globals')}
      </fieldset>
      <Button disabled={missing.length === 0} onClick={() => world.onChange(withExamples(snapshot, missing))}>
        Fill the gaps with examples
      </Button>
      <SnapshotText {...world} />
    </>
  );
}

function faultOf(path: readonly string[], value: unknown): ReactNode {
  const name = malformedIn(path, value);
  return (
    name && (
      <span role="alert">
        “{name}” is no FormID, so this box counts as not known. Write one as 0xF~Skyrim.esm or 0000000F.
      </span>
    )
  );
}

function NameBox({ box, none }: { box: BoxProps | undefined; none?: string }): ReactNode {
  if (!box) return null;
  const { label, path, needed, suggestions, snapshot, onChange } = box;
  const value = valueAt(snapshot, path);
  return (
    <div className="stack tight" data-needed={needed}>
      <TextField
        label={label}
        placeholder={value === null ? 'None' : 'Not known'}
        hint={faultOf(path, value)}
        suggestions={suggestions}
        value={typeof value === 'string' ? value : ''}
        onChange={(text) => onChange(withValue(snapshot, path, text || undefined))}
      />
      {none && (
        <Check checked={value === null} onChange={(on) => onChange(withValue(snapshot, path, on ? null : undefined))}>
          {none}
        </Check>
      )}
    </div>
  );
}

function TypeBox({ label, path, needed, snapshot, onChange }: BoxProps): ReactNode {
  const value = valueAt(snapshot, path);
  return (
    <div data-needed={needed}>
      <Select
        label={label}
        value={typeof value === 'string' ? value : ''}
        options={[['', 'Not known'], ...TYPES]}
        onChange={(type) => onChange(withValue(snapshot, path, type || undefined))}
      />
    </div>
  );
}

function KeywordsBox({ box }: { box: BoxProps | undefined }): ReactNode {
  return box && <Keywords {...box} />;
}

function Keywords({ label, path, needed, suggestions, snapshot, onChange }: BoxProps): ReactNode {
  const value = valueAt(snapshot, path);
  const keywords = Array.isArray(value) ? value.map(String) : undefined;
  const set = (list: string[] | undefined): void => onChange(withValue(snapshot, path, list));
  const [text, setText] = useDraftText(keywords?.join(', ') ?? '', (typed) => {
    set(commaSeparated(typed));
    return commaSeparated(typed).join(', ');
  });
  const offered = suggestions.filter((keyword) => !keywords?.includes(keyword)).slice(0, 6);
  return (
    <div className="stack tight" data-needed={needed}>
      <TextField
        label={label}
        hint={faultOf(path, value)}
        placeholder={keywords ? 'None' : 'Not known'}
        value={text}
        onChange={setText}
      />
      <div className="row chips">
        {offered.map((keyword) => (
          <Button key={keyword} look="quiet" onClick={() => set([...(keywords ?? []), keyword])}>
            <span className="clip">+ {keyword}</span>
          </Button>
        ))}
        <Button look="quiet" onClick={() => set(keywords ? undefined : [])}>
          {keywords ? 'Not known' : 'It has none'}
        </Button>
      </div>
    </div>
  );
}
