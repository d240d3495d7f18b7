import { lazy, Suspense, type ReactNode } from 'react';
import { Redirect, useParams } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { LIST_SLUG, type Health, type Progress, type Status } from '../../../src/local/protocol.ts';
import { Uses } from '../mods/uses.tsx';
import { Findings } from '../packs/findings.tsx';
import { Grid } from '../packs/grid.tsx';
import { openPack, type OpenPack } from '../packs/open-pack.ts';
import '../packs/packs.css';
import { Heading, Tabs } from '../ui/layout.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { useUrlQuery } from '../ui/url-state.ts';
import { counted } from '../ui/words.ts';
import { HealthScreen } from './health.tsx';
import { ChangeList, LatestChange } from './list-changes.tsx';
import { localApi, refreshStatus, useHealth, useStatus } from './local-api.ts';
import { CHOOSER_URL } from './local-frame.tsx';
import './local.css';

const Finding = lazy(() => import('../packs/finding.tsx'));
const ListMods = lazy(() => import('./list-mods.tsx'));

export default function ListView(): ReactNode {
  const status = useStatus().data!;
  return status.list ? <ListPage status={status} /> : <Redirect to={CHOOSER_URL} replace />;
}

function ListPage({ status }: { status: Status }): ReactNode {
  const { pack: slug, tab, id } = useParams<{ pack?: string; tab?: string; id?: string }>();
  const { revision, progress, failure } = status;
  const list = status.list!;
  const query = useUrlQuery();
  const { data: health, error } = useHealth(status);
  const listing = { slug: LIST_SLUG, editable: true, latestRevision: revision ?? 1 };
  const installFix: OpenPack['installFix'] = async (finding) => {
    await localApi.installFix({ ...finding, revision: listing.latestRevision });
    // The finding is gone, so its view is left before anything is read again.
    navigate('/');
    await refreshStatus();
  };
  const pack = { ...openPack(listing, tab ? `/${tab}` : '', query), ...(list.profile !== null && { installFix }) };
  const tabs = {
    Health: '/',
    Conflicts: pack.url(),
    Grid: pack.url('/grid', { group: null, ...(pack.filter.otherMod && { mod: null, otherMod: null }) }),
    Mods: pack.url('/mods'),
    'Who uses…': pack.url('/uses'),
    Changes: pack.url('/changes'),
  };
  const badges = (
    <>
      {list.game && <Badge>{list.game}</Badge>}
      {health && <Badge>{counted(health.mods, 'mod')}</Badge>}
    </>
  );
  const activity = progress ? (
    <ProgressBar progress={progress} />
  ) : (
    <span className="muted small" title={list.path}>
      {!failure && 'Up to date with your disk'}
    </span>
  );
  return (
    <div className="stack">
      <Heading title={list.name} badges={badges} actions={activity} />
      <Tabs label="List" tabs={tabs} />
      {failure && (
        <Notice tone="error" title="The list could not be checked">
          <p>{failure}</p>
          {revision !== null && <p>This page shows it as it last was.</p>}
        </Notice>
      )}
      <Failure error={error} />
      {health && tab !== 'changes' && <LatestChange pack={pack} change={health.changes[0]} />}
      {revision === null || (!slug && !health) ? (
        !failure && <Loading label={revision === null ? 'Reading your mods…' : 'Analysing your mods…'} />
      ) : (
        <Suspense fallback={<Loading />}>
          {slug ? <ListTab {...{ pack, health, tab, id }} /> : <HealthScreen pack={pack} health={health!} />}
        </Suspense>
      )}
    </div>
  );
}

function ListTab(props: { pack: OpenPack; health?: Health | null; tab?: string; id?: string }): ReactNode {
  const { pack, health, tab, id } = props;
  switch (tab) {
    case 'grid':
      return <Grid pack={pack} />;
    case 'mods':
      return <ListMods pack={pack} />;
    case 'uses':
      return <Uses {...pack.ref} />;
    case 'changes':
      return <ChangeList pack={pack} changes={health?.changes ?? []} />;
    default:
      return id ? <Finding pack={pack} id={id} /> : <Findings pack={pack} />;
  }
}

function ProgressBar({ progress: { label, done, total } }: { progress: Progress }): ReactNode {
  return (
    <label className="list-progress row nowrap small" aria-busy>
      <span className="clip">{label}</span>
      <progress value={total > 1 ? done : undefined} max={total} />
    </label>
  );
}
