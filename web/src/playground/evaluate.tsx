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
import { distinct, factsAt, OWNERS, type FactControl } from './facts.ts';
import { Grounds, STATUSES, Writes } from './outcome.tsx';
import { Trace } from './trace.tsx';
import { useTrialEdit } from './use-trial-edit.ts';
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
    const wanted = query.variables?.toLowerCase();
    const entry = wanted ? entries.find(({ name }) => name.toLowerCase() === wanted) : entries[0];
    const names = entries.map(({ name }) => name);
    if (!entry && wanted) {
      return (
        <Notice tone="warning" title={`There is no variable file ${query.variables} here`}>
          <p>It may have been renamed or removed since the link was made.</p>
          {names.length > 0 && <Select label="Choose another" value="" options={names} onChange={chooseFile} />}
        </Notice>
      );
    }
    if (!entry) {
      return (
        <Empty icon={Calculator} title="There are no variable files here">
          They go in <code>SKSE/Plugins/DAF/varData/YourMod</code>. You can still{' '}
          <Link href={withQuery('/app/playground/simulate', sourceQuery(query))}>simulate an event</Link>.
        </Empty>
      );
    }
    const steps = summaries.flatMap((preset) => preset.steps);
    const named = steps.flatMap(
      (step) => (step.variables?.toLowerCase() === entry.name.toLowerCase() && step.duration) || [],
    );
    return <Bench key={entry.path} {...{ source, entry, names, named }} />;
  };
  return (
    <Loaded query={files}>{(entries) => <Loaded query={presets}>{(found) => show(entries, found)}</Loaded>}</Loaded>
  );
}

interface BenchProps {
  readonly source: Source;
  readonly entry: VariableFileEntry;
  readonly names: readonly string[];
  /** The durations that presets ask of it. */
  readonly named: readonly string[];
}

function chooseFile(variables: string): void {
  setUrlQuery({ variables, duration: null, untimed: null, edited: null, world: null, from: null, to: null });
}

function Bench({ source, entry: { name: variables, path }, names, named }: BenchProps): ReactNode {
  const query = useUrlQuery();
  const stored = useApi(api.sourceFile, { source, path });
  const [edited, setEdited] = useTrialEdit(path);
  const [reveal, setReveal] = useState<Place & { focus: true }>();
  const content = useSettled(edited);
  const untimed = useMemo(
    () => ({ source: content === undefined ? source : { ...source, files: [{ path, content }] }, variables }),
    [source, path, content, variables],
  );
  // Asked without a duration, so that one which the file lacks leaves the others to choose from.
  const whole = useApi(api.variableFacts, untimed, { live: true });
  const definitions = whole.data?.definitions ?? [];
  const defines = (wanted: string): boolean => definitions.some(({ name }) => name === wanted);
  const duration = query.untimed ? undefined : (query.duration ?? named.find(defines));
  const lacking = whole.data && named.find((name) => !defines(name));
  const file = useMemo(() => ({ ...untimed, duration }), [untimed, duration]);
  const outline = useApi(api.variableFacts, whole.isPending ? undefined : file, { live: true });
  const world = useWorld((outline.data?.snapshot as Snapshot | undefined) ?? NOTHING_KNOWN);
  const snapshot = useSettled(outline.data && world.snapshot);
  const result = useApi(api.evaluateVariables, outline.data && snapshot && { ...file, snapshot, trace: true }, {
    live: true,
  });
  const facts = useMemo(() => distinct(outline.data?.facts.flatMap(factsAt) ?? []), [outline.data]);
  const marks = useMemo(() => marksOf(outline.error, result.data), [outline.error, result.data]);
  const open = (place: Place): void => setReveal({ ...place, focus: true });
  const request = { path: '/evaluate', body: { ...file, snapshot }, field: 'evaluateVariables', selection: SELECTION };
  const fileActions = source.files ? (
    <Link className="button quiet" href={withQuery('/', { file: path })}>
      Edit
    </Link>
  ) : edited === undefined ? (
    <span className="muted small">Try a change: nothing is saved</span>
  ) : (
    <>
      <span className="muted small">A link to this page does not hold your edits</span>
      <Button look="quiet" icon={Undo2} onClick={() => setEdited(undefined)}>
        Undo my edits
      </Button>
    </>
  );

  return (
    <div className="with-sidebar">
      <div className="panel padded stack pinned">
        <Select label="Variable file" value={variables} options={names} onChange={chooseFile} />
        <Select
          label="Duration"
          value={duration ?? ''}
          options={[['', 'None'], ...definitions.map(({ name }) => name)]}
          onChange={(name) => setUrlQuery({ duration: name, untimed: name ? null : 1 })}
        />
        {outline.data && <FactsForm {...world} needs={outline.data.facts} facts={facts} outcome={result.data} />}
      </div>
      <div className="stack">
        {query.edited && edited === undefined && (
          <Notice tone="warning">
            This link was made while the file had edits, which a link cannot hold. What you see is the file as it is
            stored.
          </Notice>
        )}
        {lacking && (
          <Notice tone="info">A preset asks this file for the duration “{lacking}”, which it does not define.</Notice>
        )}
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
  readonly facts: readonly FactControl[];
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
