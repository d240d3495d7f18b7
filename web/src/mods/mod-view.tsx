import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { Version } from '../../../src/registry/mods/schemas.ts';
import type { Mod } from '../../../src/registry/projects/schemas.ts';
import { api } from '../api/api.ts';
import { fillRoute, withQuery } from '../api/http.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import { modUrl, packUrl } from '../shell/links.ts';
import { DownloadButton } from '../ui/buttons.tsx';
import { Heading, Tabs } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { useUrlQuery } from '../ui/url-state.ts';
import { Found } from './found.tsx';
import { ProjectBadges } from './project-list.tsx';
import { ProjectSettings } from './project-settings.tsx';
import { VersionDiff } from './version-diff.tsx';
import { VersionFiles } from './version-files.tsx';
import { Versions } from './versions.tsx';

export default function ModView(): ReactNode {
  const { mod, tab } = useParams<{ mod: string; tab?: string }>();
  const listing = useApi(api.mod, { mod });
  const versions = useWholeList(api.versions, { mod });
  return (
    <Found noun="mod" slug={mod} query={listing}>
      {(found) => <Loaded query={versions}>{(items) => <ModPage mod={found} versions={items} tab={tab} />}</Loaded>}
    </Found>
  );
}

function ModPage({ mod: listing, versions, tab }: { mod: Mod; versions: Version[]; tab?: string }): ReactNode {
  const { slug: mod, author, owner, description, latestVersion } = listing;
  const chosen = useUrlQuery().version;
  const version = chosen ?? latestVersion ?? versions[0]?.version ?? '';
  const [zipUrl] = fillRoute('/mods/:mod/versions/:version/configs.zip', { mod, version });
  const actions = (
    <>
      <Link
        href={withQuery(listing.game === 'fallout4' ? '/app/subgraphs' : '/app/playground', { mod, version })}
        className="button"
      >
        <FlaskConical /> Try it
      </Link>
      <DownloadButton url={zipUrl} name={`${mod} ${version}.zip`} title="Without plugins, meshes and other assets">
        Download configs
      </DownloadButton>
    </>
  );
  const tabs = {
    Files: modUrl(mod, '', { version: chosen }),
    Versions: modUrl(mod, '/versions'),
    Compare: modUrl(mod, '/compare'),
    ...(listing.editable && { Settings: modUrl(mod, '/settings') }),
  };
  return (
    <div className="stack">
      <Heading title={mod} badges={<ProjectBadges project={listing} />} actions={actions}>
        {listing.pack === null ? (
          `By ${author || owner}.`
        ) : (
          <>
            A fix in the pack <Link href={packUrl(listing.pack)}>{listing.pack}</Link>.
          </>
        )}{' '}
        {description}
      </Heading>
      <Tabs label="Mod" tabs={tabs} />
      {tab === 'versions' ? (
        <Versions mod={listing} versions={versions} />
      ) : tab === 'compare' ? (
        <VersionDiff mod={mod} versions={versions.map((each) => each.version)} />
      ) : tab === 'settings' ? (
        <ProjectSettings
          project={listing}
          update={(details) => api.updateMod({ mod, ...details })}
          addMaintainer={(account) => api.addModMaintainer({ mod, account })}
          removeMaintainer={(account) => api.removeModMaintainer({ mod, account })}
        />
      ) : (
        <VersionFiles mod={mod} version={version} versions={versions} />
      )}
    </div>
  );
}
