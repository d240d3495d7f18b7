import { Calculator, Undo2 } from 'lucide-react';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Place } from '../../../src/core/diagnostics/schemas.ts';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import type { PresetSummary } from '../../../src/formats/daf/simulation/schemas.ts';
import type { Evaluation, NeededFact, VariableFileEntry } from '../../../src/formats/daf/variables/schemas.ts';
import { api } from '../api/api.ts';
import { ApiError, withQuery } from '../api/http.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import { Editor, type Mark } from '../editor/editor.tsx';
import { sourceQuery, type Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Failure, Loaded } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { grouped } from '../ui/words.ts';
import { CopyRequest } from './copy-request.tsx';
import { FactFields, SnapshotText, TargetField, type WorldProps } from './fact-fields.tsx';
import { distinct, factsAt, OWNERS, type Fact } from './facts.ts';
import { Grounds, STATUSES, Writes } from './outcome.tsx';
import { Trace } from './trace.tsx';
import { useWorld } from './use-world.ts';
import './playground.css';

const Dependencies = lazy(() => import('./dependencies.tsx'));
const Plot = lazy(() => import('./plot.tsx'));

const NOTHING_KNOWN: Snapshot = {};
const SELECTION = 'status durationMs writes { on name type value } failure { message } missing { pointer message }';

export function Evaluate({ source }: { source: Source }): ReactNode {
  const query = useUrlQuery();
  const files = useWholeList(api.variableFiles, { source });
  const presets = useWholeList(api.presets, { source });
  const show = (entries: VariableFileEntry[], summaries: PresetSummary[]): ReactNode => {
    const entry = entries.find(({ name }) => name.toLowerCase() === query.variables?.toLowerCase()) ?? entries[0];
    if (!entry) {
      return (
        <Empty icon={Calculator} title="There are no variable files here">
          They go in <code>SKSE/Plugins/DAF/varData/YourMod</code>. You can still{' '}
          <Link href={withQuery('/app/playground/simulate', sourceQuery(query))}>simulate an event</Link>.
        </Empty>
      );
    }
    const steps = summaries.flatMap((preset) => preset.steps);
    const named = steps.find((step) => step.duration && step.variables?.toLowerCase() === entry.name.toLowerCase());
    const duration = query.untimed ? undefined : (query.duration ?? named?.duration ?? undefined);
    return (
      <Bench
        key={entry.path}
        source={source}
        entry={entry}
        names={entries.map(({ name }) => name)}
        duration={duration}
      />
    );
  };
  return (
    <Loaded query={files}>{(entries) => <Loaded query={presets}>{(found) => show(entries, found)}</Loaded>}</Loaded>
  );
}

interface BenchProps {
  readonly source: Source;
  readonly entry: VariableFileEntry;
  readonly names: readonly string[];
  readonly duration: string | undefined;
}

function Bench({ source, entry: { name: variables, path }, names, duration }: BenchProps): ReactNode {
  const stored = useApi(api.sourceFile, { source, path });
  const [edited, setEdited] = useState<string>();
  const [reveal, setReveal] = useState<Place & { focus: true }>();
  const content = useSettled(edited);
  const file = useMemo(
    () => ({ source: content === undefined ? source : { ...source, files: [{ path, content }] }, variables, duration }),
    [source, path, content, variables, duration],
  );
  const outline = useApi(api.variableFacts, file, { live: true });
  const world = useWorld((outline.data?.snapshot as Snapshot | undefined) ?? NOTHING_KNOWN);
  const snapshot = useSettled(outline.data && world.snapshot);
  const result = useApi(api.evaluateVariables, outline.data && snapshot && { ...file, snapshot, trace: true }, {
    live: true,
  });
  const facts = useMemo(() => distinct(outline.data?.facts.flatMap(factsAt) ?? []), [outline.data]);
  const marks = useMemo(() => marksOf(outline.error, result.data), [outline.error, result.data]);
  const definitions = outline.data?.definitions ?? [];
  const open = (place: Place): void => setReveal({ ...place, focus: true });
  const request = { path: '/evaluate', body: { ...file, snapshot }, field: 'evaluateVariables', selection: SELECTION };
  const fileActions = source.files ? (
    <Link className="button quiet" href={withQuery('/', { file: path })}>
      Edit
    </Link>
  ) : edited === undefined ? (
    <span className="muted small">Try a change: nothing is saved</span>
  ) : (
    <Button look="quiet" icon={Undo2} onClick={() => setEdited(undefined)}>
      Undo my edits
    </Button>
  );

  return (
    <div className="with-sidebar">
      <div className="panel padded stack pinned">
        <Select
          label="Variable file"
          value={variables}
          options={names}
          onChange={(name) =>
            setUrlQuery({ variables: name, duration: null, untimed: null, world: null, from: null, to: null })
          }
        />
        <Select
          label="Duration"
          value={duration ?? ''}
          options={[['', 'None'], ...definitions.map(({ name }) => name)]}
          onChange={(name) => setUrlQuery({ duration: name, untimed: name ? null : 1 })}
        />
        {outline.data && <FactsForm {...world} needs={outline.data.facts} facts={facts} outcome={result.data} />}
      </div>
      <div className="stack">
        {outline.error ? (
          <Failure error={outline.error} retry={outline.refetch} />
        ) : (
          <Panel title="Result" actions={<CopyRequest request={request} />}>
            <Loaded query={result}>{(outcome) => <Result outcome={outcome} stale={result.isPlaceholderData} />}</Loaded>
          </Panel>
        )}
        <Panel key="text" title={<code>{variables}.json</code>} actions={fileActions}>
          <Loaded query={stored}>
            {(text) => (
              <Editor
                {...{ path, reveal }}
                text={edited ?? text.content}
                marks={edited === content ? marks : undefined}
                onChange={source.files ? undefined : setEdited}
              />
            )}
          </Loaded>
        </Panel>
        {outline.data && (
          <Suspense>
            <Plot file={file} snapshot={world.snapshot} facts={facts} definitions={definitions} />
            <Dependencies outline={outline.data} duration={duration} outcome={result.data} onOpen={open} />
            {result.data && <Trace outcome={result.data} onOpen={open} />}
          </Suspense>
        )}
      </div>
    </div>
  );
}

interface FactsFormProps extends WorldProps {
  readonly needs: readonly NeededFact[];
  readonly facts: readonly Fact[];
  readonly outcome: Evaluation | undefined;
}

function FactsForm({ needs, facts, outcome, ...world }: FactsFormProps): ReactNode {
  const needed = new Set(outcome?.missing.flatMap(factsAt).map(({ key }) => key));
  const asksForTarget = needs.some(({ kind }) => kind === 'target');
  return (
    <>
      <p className="muted small">
        {needs.length > 0
          ? 'The file reads these facts. They start as examples: empty a box to say that it is not known.'
          : 'This file reads nothing from the game.'}
      </p>
      {Object.entries(OWNERS).map(([owner, title]) => {
        const own = facts.filter((fact) => fact.owner === owner && (owner !== 'target' || world.snapshot.target));
        const withTarget = owner === 'target' && asksForTarget;
        return (
          (own.length > 0 || withTarget) && (
            <fieldset key={owner} className="stack tight">
              <legend>{title}</legend>
              {withTarget && <TargetField {...world} />}
              <FactFields {...world} facts={own} needed={needed} />
            </fieldset>
          )
        );
      })}
      <SnapshotText {...world} />
    </>
  );
}

function Result({ outcome, stale }: { outcome: Evaluation; stale: boolean }): ReactNode {
  const { status, durationMs, failure, writes } = outcome;
  return (
    <div aria-busy={stale}>
      <div className="stack padded">
        <div className="row" role="status">
          {durationMs !== null && <span className="figure">{grouped(durationMs)} ms</span>}
          <Badge tone={STATUSES[status][0]}>{STATUSES[status][1]}</Badge>
        </div>
        {failure && <Notice tone="error">{failure.message}</Notice>}
        <Grounds {...outcome} />
      </div>
      <Writes writes={writes} />
    </div>
  );
}

function marksOf(refusal: Error | null, outcome: Evaluation | undefined): Mark[] {
  if (refusal) return (refusal instanceof ApiError && refusal.problem?.diagnostics) || [];
  return outcome?.failure ? [{ ...outcome.failure.place, severity: 'error', message: outcome.failure.message }] : [];
}
