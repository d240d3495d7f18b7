import type { ReactNode } from 'react';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import { Editor } from '../editor/editor.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { useDraftText } from '../ui/use-draft-text.ts';
import { parseSnapshot, type FactControl } from './facts.ts';

export interface WorldProps {
  readonly snapshot: Snapshot;
  readonly onChange: (snapshot: Snapshot) => void;
}

const YES_OR_NO = [
  ['', 'Not known'],
  ['1', 'Yes'],
  ['0', 'No'],
] as const;

/** `needed` holds the keys of the facts that the answer is waiting for. */
export function FactFields(
  props: WorldProps & { facts: readonly FactControl[]; needed: ReadonlySet<string> },
): ReactNode {
  const { facts, needed, snapshot, onChange } = props;
  return (
    <div className="fact-fields">
      {facts.map((fact) => (
        <FactField
          key={fact.key}
          fact={fact}
          value={fact.read(snapshot)}
          needed={needed.has(fact.key)}
          onChange={(value) => onChange(fact.write(snapshot, value))}
        />
      ))}
    </div>
  );
}

interface FactFieldProps {
  readonly fact: FactControl;
  readonly value: number | undefined;
  readonly needed: boolean;
  readonly onChange: (value: number | undefined) => void;
}

function FactField({ fact: { key, label, kind }, value, needed, onChange }: FactFieldProps): ReactNode {
  const [text, setText] = useDraftText(String(value ?? ''), (typed) => {
    const number = typed === '' ? undefined : Number(typed);
    onChange(number);
    return String(number ?? '');
  });
  return (
    <div data-short={/^\w+\/position\//.test(key)} data-needed={needed}>
      {kind === 'yes-no' ? (
        <Select label={label} value={text} options={YES_OR_NO} onChange={setText} />
      ) : (
        <TextField
          label={label}
          type="number"
          step={kind === 'whole' ? 1 : 'any'}
          placeholder="?"
          value={text}
          onChange={setText}
        />
      )}
    </div>
  );
}

export function TargetField({ snapshot, onChange }: WorldProps): ReactNode {
  const { target } = snapshot;
  return (
    <Select
      label="Is there a Target?"
      value={target === undefined ? '' : target === null ? '0' : '1'}
      options={YES_OR_NO}
      onChange={(value) => onChange({ ...snapshot, target: value === '' ? undefined : value === '0' ? null : {} })}
    />
  );
}

/** For everything that the form has no box for. */
export function SnapshotText({ snapshot, onChange }: WorldProps): ReactNode {
  const shown = JSON.stringify(snapshot, null, 2);
  const [text, setText] = useDraftText(shown, (typed) => {
    const parsed = parseSnapshot(typed);
    if (parsed) onChange(parsed);
    return parsed ? JSON.stringify(parsed, null, 2) : shown;
  });
  return (
    <details>
      <summary>Edit as JSON</summary>
      <div className="panel">
        <Editor path="snapshot.json" label="Snapshot" text={text} onChange={setText} />
      </div>
      {!parseSnapshot(text) && (
        <p className="muted small">This is not a JSON object yet, so the last one still holds.</p>
      )}
    </details>
  );
}
