import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { LineMatch } from '../../../src/formats/distributors/schemas.ts';
import { api } from '../api/api.ts';
import { useApi, usePages } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { TextArea } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Loaded, MoreRow } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { urlWith } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { Tests, TONES } from './explanation.tsx';
import { FormField, useAskedForm } from './form-field.tsx';

const TITLES = { yes: 'matches', no: 'does not match', undecided: 'may match' };

interface LineMatchesProps {
  readonly source: Source;
  readonly path: string;
  /** Undefined for a new line, which has a text to start from. */
  readonly line: number | undefined;
  readonly start: string | undefined;
}

/** One line, and the records that it matches as it is edited. */
export function LineMatches({ source, path, line, start }: LineMatchesProps): ReactNode {
  const [edit, setEdit] = useState(start);
  const request = { source, path, line, text: useSettled(edit) };
  const matches = usePages(api.lineMatches, request, { live: true });
  const stored = usePages(api.lineMatches, line === undefined ? undefined : { source, path, line }).data?.line.text;
  const form = useAskedForm();
  const asked = useApi(api.lineMatches, form ? { ...request, form, limit: 1 } : undefined, { live: true });
  const isEdited = line !== undefined && edit !== undefined && edit !== stored;
  return (
    <div className="stack">
      <TextArea
        label={line === undefined ? 'The new line' : `${path}, line ${line}`}
        hint="Edit it to see what would change. Nothing is saved: copy the line into your file."
        className="mono"
        rows={3}
        spellCheck={false}
        value={edit ?? stored ?? ''}
        onChange={(value) => setEdit(value.replace(/[\r\n]/g, ''))}
      />
      {isEdited && (
        <div>
          <Button onClick={() => setEdit(undefined)}>Undo the edits</Button>
        </div>
      )}
      {matches.data?.diagnostics.map(({ severity, message, hint }, index) => (
        <Notice key={index} tone={severity} title={message}>
          {hint}
        </Notice>
      ))}
      <FormField source={source} label="Why, or why not, this record?" />
      {form && (
        <Loaded query={asked}>
          {({ record, explanation }) => (
            <Notice
              tone={TONES[explanation!.verdict]}
              title={`The line ${TITLES[explanation!.verdict]} ${record!.editorId ?? record!.id}.`}
            >
              <Tests explanation={explanation!} />
            </Notice>
          )}
        </Loaded>
      )}
      <Loaded query={matches}>
        {({ message, items }) => (
          <div className="stack tight" aria-busy={matches.isPlaceholderData}>
            <p role="status">{message}</p>
            {items.length > 0 && (
              <Panel title="Records">
                <ul>
                  {items.map((item) => (
                    <Match key={item.id} item={item} />
                  ))}
                  <MoreRow pages={matches} />
                </ul>
              </Panel>
            )}
          </div>
        )}
      </Loaded>
    </div>
  );
}

function Match({ item: { id, editorId, name, certain, reason } }: { item: LineMatch }): ReactNode {
  return (
    <li>
      <Link className="pick" href={urlWith({ form: id })} onClick={() => scrollTo(0, 0)}>
        <span className="two-lines grow">
          <span className="clip">
            <strong>{editorId ?? id}</strong> {name}
          </span>
          <span className="clip muted small">{reason ? `${id} · ${reason}` : id}</span>
        </span>
        {!certain && <Badge tone="warning">undecided</Badge>}
      </Link>
    </li>
  );
}
