import { FlaskConical } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { Pack } from '../../../src/registry/projects/schemas.ts';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import { Found } from '../mods/found.tsx';
import { ProjectBadges } from '../mods/project-list.tsx';
import { ProjectSettings } from '../mods/project-settings.tsx';
import { Uses } from '../mods/uses.tsx';
import { packUrl } from '../shell/links.ts';
import { Heading, Tabs } from '../ui/layout.tsx';
import { Loading } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { urlWith, useUrlQuery } from '../ui/url-state.ts';
import { Findings } from './findings.tsx';
import { Grid } from './grid.tsx';
import { History } from './history.tsx';
import { openPack, type OpenPack } from './open-pack.ts';
import { PackMods } from './pack-mods.tsx';
import './packs.css';
import { useUnsavedEdit } from './unsaved-edits.ts';

const Finding = lazy(() => import('./finding.tsx'));

export default function PackView(): ReactNode {
  const { pack, tab, id } = useParams<{ pack: string; tab?: string; id?: string }>();
  const query = useUrlQuery();
  const listing = useApi(api.pack, { pack });
  return (
    <Found noun="pack" slug={pack} query={listing}>
      {(found) => <PackPage key={pack} pack={openPack(found, tab ? `/${tab}` : '', query)} tab={tab} id={id} />}
    </Found>
  );
}

interface PackPageProps {
  readonly pack: OpenPack<Pack>;
  readonly tab: string | undefined;
  readonly id: string | undefined;
}

function PackPage(props: PackPageProps): ReactNode {
  const { pack } = props;
  const { listing, ref } = pack;
  const [edit] = useUnsavedEdit(listing.slug);
  const tabs = {
    Conflicts: pack.url(),
    // One pair or one group makes no grid.
    Grid: pack.url('/grid', { group: null, ...(pack.filter.otherMod && { mod: null, otherMod: null }) }),
    Mods: pack.url('/mods'),
    History: pack.url('/history'),
    'Who uses…': pack.url('/uses'),
    ...(listing.editable && { Settings: pack.url('/settings') }),
  };
  const badges = (
    <>
      <Badge>Revision {ref.revision}</Badge>
      <ProjectBadges project={listing} />
    </>
  );
  const actions = (
    <Link
      href={withQuery(listing.game === 'fallout4' ? '/app/subgraphs' : '/app/playground/simulate', ref)}
      className="button"
    >
      <FlaskConical /> Try it
    </Link>
  );
  return (
    <div className="stack">
      <Heading title={listing.slug} badges={badges} actions={actions}>
        {listing.description}
      </Heading>
      <Tabs label="Pack" tabs={tabs} />
      {ref.revision < listing.latestRevision && (
        <Notice tone="info">
          <p>
            This is an older revision. <Link href={urlWith({ revision: null })}>Go to the newest</Link>.
          </p>
        </Notice>
      )}
      {edit && props.tab !== 'mods' && (
        <Notice tone="info">
          <p>
            Your changes to the list of mods are not saved, and do not count here.{' '}
            <Link href={packUrl(listing.slug, '/mods')}>Go back to them</Link>.
          </p>
        </Notice>
      )}
      <Suspense fallback={<Loading />}>
        <PackTab {...props} />
      </Suspense>
    </div>
  );
}

function PackTab({ pack, tab, id }: PackPageProps): ReactNode {
  const slug = { pack: pack.listing.slug };
  switch (tab) {
    case 'grid':
      return <Grid pack={pack} />;
    case 'mods':
      return <PackMods pack={pack} />;
    case 'history':
      return <History pack={pack} />;
    case 'uses':
      return <Uses {...pack.ref} />;
    case 'settings':
      return (
        <ProjectSettings
          project={pack.listing}
          update={(details) => api.updatePack({ ...slug, ...details })}
          addMaintainer={(account) => api.addPackMaintainer({ ...slug, account })}
          removeMaintainer={(account) => api.removePackMaintainer({ ...slug, account })}
        />
      );
    default:
      return id ? <Finding pack={pack} id={id} /> : <Findings pack={pack} />;
  }
}
