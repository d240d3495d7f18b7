import { ListTree } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '../../../src/core/diagnostics/schemas.ts';
import type { Evaluation, TraceStep } from '../../../src/formats/daf/variables/schemas.ts';
import { Panel } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { counted } from '../ui/words.ts';

const DEEPEST_INDENT = 6;

const VERBS: Record<TraceStep['kind'], string> = {
  target: 'needs',
  condition: 'if',
  value: 'takes',
  operation: 'then',
  else: 'else',
  duration: 'lasts',
  write: 'sets',
};

export function Trace({ outcome, onOpen }: { outcome: Evaluation; onOpen: (place: Place) => void }): ReactNode {
  const steps = (outcome.trace ?? []).map((step, index) => ({ ...step, key: String(index) }));
  const omitted = outcome.traceOmitted ? <Badge>{counted(outcome.traceOmitted, 'later step')} left out</Badge> : null;
  return (
    <Panel title="Step by step" actions={omitted}>
      {steps.length === 0 && <Empty icon={ListTree} title="Nothing was calculated" />}
      <div className="trace">
        <VirtualList label="Steps" items={steps} rowHeight={30} keyOf={({ key }) => key}>
          {(step) => (
            <button type="button" className="pick small" title={step.text} onClick={() => onOpen(step.place)}>
              <span className="clip grow" style={{ paddingLeft: `${Math.min(step.depth, DEEPEST_INDENT) * 0.75}rem` }}>
                <strong>{step.definition}</strong> <span className="muted">{VERBS[step.kind]}</span>{' '}
                <code>{step.text}</code>
              </span>
              {step.failed ? <Badge tone="error">Fails</Badge> : <strong>{resultOf(step)}</strong>}
            </button>
          )}
        </VirtualList>
      </div>
    </Panel>
  );
}

function resultOf({ kind, value }: TraceStep): string {
  if (value === null) return '?';
  return kind === 'condition' || kind === 'target' ? (value ? 'yes' : 'no') : String(value);
}
