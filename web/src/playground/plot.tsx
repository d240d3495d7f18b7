import { ChartLine } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import type { DefinitionOutline, Evaluation } from '../../../src/formats/daf/variables/schemas.ts';
import { api } from '../api/api.ts';
import type { InputOf } from '../api/endpoint.ts';
import { useApi } from '../api/queries.ts';
import { Select, TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useDraftText } from '../ui/use-draft-text.ts';
import { useSettled } from '../ui/use-settled.ts';
import { Chart, type Band, type ChartData } from './chart.tsx';
import { fullLabel, type FactControl } from './facts.ts';
import { STATUSES } from './outcome.tsx';

export const PLOT_STEPS = 200;
const LISTED_GAPS = 6;

interface PlotProps {
  readonly file: InputOf<typeof api.variableFacts>;
  readonly snapshot: Snapshot;
  readonly facts: readonly FactControl[];
  readonly definitions: readonly DefinitionOutline[];
}

interface Gap extends Band {
  readonly status: 'skipped' | 'incomplete';
  readonly reason: string;
}

export default function Plot(props: PlotProps): ReactNode {
  const { duration } = props.file;
  const facts = props.facts.filter(
    ({ kind, owner }) => kind !== 'yes-no' && (owner !== 'target' || props.snapshot.target),
  );
  const typed = props.definitions.filter(({ type }) => type !== null).map(({ name }) => name);
  const outputs = [...new Set([...(duration ? [duration] : []), ...typed])];
  return (
    <Panel title="Plot">
      {facts.length > 0 && outputs.length > 0 ? (
        <PlotOf {...props} facts={facts} outputs={outputs} />
      ) : (
        <Empty icon={ChartLine} title="Nothing to plot">
          A plot needs a number among the facts, and a duration or a graph variable that the file sets.
        </Empty>
      )}
    </Panel>
  );
}

function PlotOf({ file, snapshot, facts, outputs }: PlotProps & { outputs: string[] }): ReactNode {
  const query = useUrlQuery();
  const fact =
    facts.find(({ key }) => key === query.x) ?? facts.findLast(({ key }) => key.endsWith('/position/z')) ?? facts[0]!;
  const output = outputs.find((name) => name === query.y) ?? outputs[0]!;
  const [usualFrom, usualTo] = usualRange(fact, fact.read(snapshot) ?? 0);
  const [from, to] = [Number(query.from ?? usualFrom), Number(query.to ?? usualTo)];
  const sweep = useSettled(
    useMemo(() => {
      const xs = pointsBetween(from, to, fact.kind === 'whole');
      return { xs, input: { ...file, snapshots: xs.map((x) => fact.write(snapshot, x)) }, label: fullLabel(fact) };
    }, [file, snapshot, fact, from, to]),
  );
  const batch = useApi(api.evaluateBatch, sweep.xs.length > 1 ? sweep.input : undefined, { live: true });
  return (
    <div className="stack padded">
      <div className="row fields">
        <Select grow label="Show" value={output} options={outputs} onChange={(y) => setUrlQuery({ y })} />
        <Select
          grow
          label="Against"
          value={fact.key}
          options={facts.map((each) => [each.key, fullLabel(each)] as const)}
          onChange={(x) => setUrlQuery({ x, from: null, to: null })}
        />
        <div className="row nowrap">
          <Bound label="From" name="from" value={from} />
          <Bound label="To" name="to" value={to} />
        </div>
      </div>
      {sweep.xs.length > 1 ? (
        <Loaded query={batch}>
          {({ results }) => (
            <Curve
              {...sweep}
              results={results}
              stale={batch.isPlaceholderData}
              output={output}
              duration={file.duration}
            />
          )}
        </Loaded>
      ) : (
        <Empty icon={ChartLine} title="“To” must be greater than “From”" />
      )}
    </div>
  );
}

function Bound({ label, name, value }: { label: string; name: string; value: number }): ReactNode {
  const [text, setText] = useDraftText(String(value), (typed) => {
    if (typed !== '') setUrlQuery({ [name]: Number(typed) });
    return String(typed === '' ? value : Number(typed));
  });
  return <TextField label={label} type="number" step="any" className="bound" value={text} onChange={setText} />;
}

interface CurveProps {
  readonly xs: number[];
  readonly label: string;
  readonly results: readonly Evaluation[];
  readonly stale: boolean;
  readonly output: string;
  readonly duration: string | undefined;
}

function Curve({ xs, label, results, stale, output, duration }: CurveProps): ReactNode {
  const data = useMemo((): Omit<ChartData, 'bands'> & { bands: Gap[] } => {
    const valueOf = ({ durationMs, writes }: Evaluation): number | null =>
      output === duration ? durationMs : (writes.find(({ name }) => name === output)?.value ?? null);
    const ys = xs.map((_, index) => (results[index]?.status === 'ok' ? valueOf(results[index]) : null));
    return { xLabel: label, yLabel: output, xs, ys, bands: gapsIn(xs, results) };
  }, [xs, label, results, output, duration]);
  return (
    <div className="stack tight" aria-busy={stale}>
      <Chart data={data} />
      <ul className="stack tight small" aria-label="Ranges with no value">
        {data.bands.slice(0, LISTED_GAPS).map(({ from, to, tone, status, reason }) => (
          <li key={from}>
            <Badge tone={tone}>{STATUSES[status][1]}</Badge>{' '}
            <strong>{from === to ? `At ${from}` : `From ${from} to ${to}`}:</strong> {reason}
          </li>
        ))}
      </ul>
    </div>
  );
}

function usualRange({ key, kind }: FactControl, value: number): [number, number] {
  const span = 10 ** Math.ceil(Math.log10(Math.max(Math.abs(value), 1e-3)));
  if (/^\w+\/position\//.test(key)) return [-Math.max(200, span), Math.max(200, span)];
  const end = kind === 'whole' ? Math.max(10, span) : Math.abs(value) <= 2 ? 2 : span;
  return [value < 0 ? -end : 0, end];
}

function pointsBetween(from: number, to: number, whole: boolean): number[] {
  if (!(from < to)) return [];
  const points = Array.from({ length: PLOT_STEPS + 1 }, (_, step) => from + ((to - from) * step) / PLOT_STEPS);
  return [...new Set(points.map((x) => (whole ? Math.round(x) : Number(x.toPrecision(7)))))];
}

/** Runs of neighbouring points that have no value, for one cause each. */
function gapsIn(xs: readonly number[], results: readonly Evaluation[]): Gap[] {
  const causeOf = (outcome?: Evaluation): string =>
    JSON.stringify([outcome?.status, outcome?.failure?.definition, outcome?.failure?.code]);
  const gaps: Gap[] = [];
  for (const [index, outcome] of results.slice(0, xs.length).entries()) {
    const { status, failure, missing } = outcome;
    const x = xs[index]!;
    if (status === 'ok') continue;
    if (causeOf(outcome) === causeOf(results[index - 1])) gaps.push({ ...gaps.pop()!, to: x });
    else
      gaps.push({ from: x, to: x, status, tone: STATUSES[status][0], reason: (failure ?? missing[0])?.message ?? '' });
  }
  return gaps;
}
