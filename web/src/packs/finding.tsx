import { ArrowLeft, Check, Package, Play, Wrench } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { ConflictDetail, Party } from '../../../src/analysis/schemas.ts';
import type { ResolveRequest } from '../../../src/formats/oar/resolve/schemas.ts';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import { Comparison } from '../editor/comparison.tsx';
import { SubmodTrees } from '../oar/trees.tsx';
import { IS_LOCAL } from '../local/is-local.ts';
import { modUrl } from '../shell/links.ts';
import { isBinary, SourceText } from '../source/source-text.tsx';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Badge, NoticeList, ToneIcon } from '../ui/tone.tsx';
import { counted, fileNameOf } from '../ui/words.ts';
import { FindingBadges } from './finding-row.tsx';
import { FixDialog } from './fix-dialog.tsx';
import type { OpenPack } from './open-pack.ts';
import { MatchingEntries, Replay } from './replay.tsx';
import { AcceptDialog, Reviews } from './review.tsx';

const FIRST_FILES = 4;

interface FindingProps {
  readonly pack: OpenPack;
  readonly finding: ConflictDetail;
}

export default function Finding({ pack, id }: { pack: OpenPack; id: string }): ReactNode {
  const finding = useApi(api.conflict, { ...pack.ref, id });
  return (
    <>
      <div>
        <Link href={pack.url()} className="button quiet">
          <ArrowLeft /> All conflicts
        </Link>
      </div>
      <Loaded query={finding} label="Analysing the pack…">
        {(found) => <Detail pack={pack} finding={found} />}
      </Loaded>
    </>
  );
}

function Detail({ pack, finding }: FindingProps): ReactNode {
  const [replaying, setReplaying] = useState(false);
  const [dialog, setDialog] = useState<'accept' | 'fix'>();
  const { severity, message, example, witness, fix, assumptions, changedPaths = [], animations = [] } = finding;
  const close = (): void => setDialog(undefined);
  return (
    <>
      <section className="panel padded stack" aria-label="Conflict">
        <div className="row">
          <ToneIcon tone={severity} />
          <h2>{finding.label}</h2>
          <FindingBadges finding={finding} />
          <div className="row end">
            {witness && (
              <Button icon={Play} aria-expanded={replaying} onClick={() => setReplaying(!replaying)}>
                {replaying ? 'Hide the replay' : 'Replay'}
              </Button>
            )}
            {!finding.review && (
              <Button icon={Check} onClick={() => setDialog('accept')}>
                Accept…
              </Button>
            )}
            {Boolean(fix?.winners.length) && (
              <Button look="primary" icon={Wrench} onClick={() => setDialog('fix')}>
                Fix…
              </Button>
            )}
          </div>
        </div>
        <p>{message}</p>
        <dl className="facts">
          {example && (
            <>
              <dt>For example</dt>
              <dd>{example}</dd>
            </>
          )}
          {animations.length > 0 && (
            <>
              <dt>Animations</dt>
              <dd>
                <details open={animations.length === 1}>
                  <summary>{counted(animations.length, 'original path')}</summary>
                  <ul className="mono small">
                    {animations.map((animation) => (
                      <li key={animation}>{animation}</li>
                    ))}
                  </ul>
                </details>
              </dd>
            </>
          )}
          {changedPaths.length > 0 && (
            <>
              <dt>Values that change</dt>
              <dd className="mono">
                {changedPaths.join(', ')}
                {finding.changedPathsTruncated && ', and more'}
              </dd>
            </>
          )}
          <dt>What to do</dt>
          <dd>{fix?.advice}</dd>
        </dl>
        <NoticeList tone="info" title="This assumes" items={assumptions} />
        <Reviews pack={pack} finding={finding} />
      </section>
      {replaying && witness && <Replay pack={pack} witness={witness} />}
      <Trees pack={pack} finding={finding} />
      <Files pack={pack} finding={finding} />
      {dialog === 'accept' && <AcceptDialog pack={pack} finding={finding} onClose={close} />}
      {dialog === 'fix' && <FixDialog pack={pack} finding={finding} onClose={close} />}
    </>
  );
}

/** For submods: their conditions side by side, lit by the witness where there is one. */
function Trees({ pack, finding }: FindingProps): ReactNode {
  const { parties, shadowedBy = [], animations = [] } = finding;
  const { animation = animations[0], snapshot } = (finding.witness ?? {}) as Partial<ResolveRequest>;
  if (animation === undefined) return null;
  const paths = [...parties, ...shadowedBy].slice(0, FIRST_FILES).map(({ path }) => path);
  return <SubmodTrees source={pack.ref} animation={animation} snapshot={snapshot} paths={paths} />;
}

function Files({ pack, finding }: FindingProps): ReactNode {
  const [shown, setShown] = useState(FIRST_FILES);
  const { kind, parties, shadowedBy = [], places } = finding;
  const [winner, loser] = parties;
  if (kind === 'file-overwrite' && winner && loser && !isBinary(winner.path)) {
    return <Overwrite pack={pack} winner={winner} loser={loser} />;
  }
  if (kind === 'broken-plugin' || parties.every(({ path }) => path === ''))
    return <Mods pack={pack} parties={parties} />;
  const all = [...parties, ...shadowedBy, ...places].map(({ mod, path }) => ({ mod, path }));
  const files = [...new Map(all.map((file) => [JSON.stringify(file), file]))];
  const roleOf = (index: number): string | undefined => {
    if (finding.shadowedBy)
      return index === 0 ? 'Never plays' : index <= shadowedBy.length ? 'Plays instead' : undefined;
    if (index > 0) return undefined;
    return kind === 'preset-tie' ? 'Probably wins' : /-over(ride|write)$/.test(kind) ? 'Wins' : undefined;
  };
  return (
    <>
      <div className={files.length > 1 ? 'halves' : undefined}>
        {files.slice(0, shown).map(([key, file], index) => (
          <PartyFile key={key} pack={pack} finding={finding} {...file} role={roleOf(index)} />
        ))}
      </div>
      {files.length > shown && <Button onClick={() => setShown(shown + 2 * FIRST_FILES)}>Show more files</Button>}
    </>
  );
}

/** For a finding that has no text to show. */
function Mods({ pack, parties }: { pack: OpenPack; parties: readonly Party[] }): ReactNode {
  return (
    <div className="row">
      {!IS_LOCAL && (
        <Link href={pack.url('/mods')} className="button">
          Change the pack’s mods
        </Link>
      )}
      {parties.map(({ mod }) => (
        <Link key={mod} href={modUrl(mod!)} className="button">
          <Package /> {mod}
        </Link>
      ))}
    </div>
  );
}

function PartyFile({ pack, finding, mod, path, role }: FindingProps & Party & { role: string | undefined }): ReactNode {
  const marks = useMemo(
    () =>
      finding.places
        .filter((place) => place.path === path && place.mod === mod)
        .map((place) => ({ ...place, severity: finding.severity, message: place.label, highlight: true })),
    [finding, mod, path],
  );
  // Every submod's file has the same name, and DAR's folder for one NPC has no file.
  const isSubmod = finding.animations !== undefined;
  if (isSubmod && !/\.(?:json|txt)$/i.test(path)) return null;
  const title = (
    <span title={path}>
      {mod} <code className="muted">{isSubmod ? path.split('/').slice(-2).join('/') : fileNameOf(path)}</code>
    </span>
  );
  return (
    <Panel title={title} actions={role && <Badge>{role}</Badge>}>
      {finding.witness && 'race' in finding.witness ? (
        <MatchingEntries pack={pack} witness={finding.witness} plugin={path} />
      ) : isBinary(path) && marks.length > 0 ? (
        <ul className="divided">
          {marks.map(({ label }, index) => (
            <li key={index}>{label}</li>
          ))}
        </ul>
      ) : (
        <SourceText source={pack.ref} path={path} mod={mod ?? undefined} marks={marks} reveal={marks[0]} />
      )}
    </Panel>
  );
}

function Overwrite({ pack, winner, loser }: { pack: OpenPack; winner: Party; loser: Party }): ReactNode {
  const lost = useApi(api.sourceFile, { source: pack.ref, path: loser.path, mod: loser.mod ?? undefined });
  const kept = useApi(api.sourceFile, { source: pack.ref, path: winner.path, mod: winner.mod ?? undefined });
  return (
    <Panel title={<code>{winner.path}</code>}>
      <div className="row padded">
        <span className="grow">
          <strong>{loser.mod}</strong> <Badge>Replaced</Badge>
        </span>
        <span className="grow">
          <strong>{winner.mod}</strong> <Badge>Wins</Badge>
        </span>
      </div>
      <Loaded query={lost}>
        {(before) => (
          <Loaded query={kept}>
            {(after) => <Comparison path={winner.path} before={before.content} after={after.content} />}
          </Loaded>
        )}
      </Loaded>
    </Panel>
  );
}
