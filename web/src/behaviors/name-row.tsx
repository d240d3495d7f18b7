import { useState, type ReactNode } from 'react';
import type { NameEntry, NamePlace } from '../../../src/formats/behaviors/schemas.ts';
import { isBinary, SourceText } from '../source/source-text.tsx';
import type { Source } from '../source/source.ts';
import { Badge } from '../ui/tone.tsx';
import { grouped, shortPathOf } from '../ui/words.ts';
import { TYPE_LABELS } from './name-places.ts';

interface NameRowProps {
  readonly entry: NameEntry;
  readonly complete: boolean;
  readonly source: Source;
}

export function NameRow({ entry, complete, source }: NameRowProps): ReactNode {
  const { kind, name, exists, builtIn, type, value, animations, definedBy, promisedBy, usedBy } = entry;
  const [opened, setOpened] = useState<NamePlace>();
  const list = (label: string, places: readonly NamePlace[], count = places.length): ReactNode =>
    count > 0 && (
      <>
        <dt>{label}</dt>
        <dd>
          <ul>
            {places.map((place, index) => (
              <li key={index}>
                <Place
                  place={place}
                  open={place === opened}
                  onToggle={() => setOpened(place === opened ? undefined : place)}
                />
              </li>
            ))}
            {count > places.length && <li className="muted">and {grouped(count - places.length)} more</li>}
          </ul>
        </dd>
      </>
    );
  return (
    <li className="stack tight">
      <div className="row">
        <strong className="mono">{name}</strong>
        <Badge>{kind === 'event' ? 'Event' : type === null ? 'Variable' : `${TYPE_LABELS[type]} (type ${type})`}</Badge>
        {builtIn && exists && <Badge tone="info">In the unmodded game</Badge>}
        {!exists && (
          <Badge tone={complete ? 'error' : 'warning'}>
            {promisedBy.length > 0
              ? 'Not generated: run Pandora or Nemesis again'
              : complete
                ? 'Nothing defines it'
                : 'Nothing here defines it'}
          </Badge>
        )}
        {value !== null && <span className="muted small">starts at {Number(value.toPrecision(7))}</span>}
      </div>
      <dl className="facts small">
        {list('Defined by', definedBy, entry.definitions)}
        {list('Patched in by', promisedBy)}
        {list('Used by', usedBy, entry.uses)}
        {animations.length > 0 && (
          <>
            <dt>Plays</dt>
            <dd className="mono">{animations.join(', ')}</dd>
          </>
        )}
      </dl>
      {opened && (
        <SourceText
          source={source}
          path={opened.path}
          mod={opened.mod ?? undefined}
          reveal={opened}
          marks={[{ ...opened, severity: 'info', message: name, highlight: true }]}
        />
      )}
    </li>
  );
}

function Place({ place, open, onToggle }: { place: NamePlace; open: boolean; onToggle: () => void }): ReactNode {
  const { mod, path, entry, line, role } = place;
  return (
    <>
      {mod !== null && <strong>{mod} </strong>}
      {isBinary(path) ? (
        <span>{entry ? `${entry}, in ${path}` : path}</span>
      ) : (
        <button type="button" className="link" title={path} aria-expanded={open} onClick={onToggle}>
          {shortPathOf(path)}, line {line}
        </button>
      )}{' '}
      <span className="muted">{role}</span>
    </>
  );
}
