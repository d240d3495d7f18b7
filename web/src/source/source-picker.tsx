import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { Layers, Package, PackageOpen, SearchX } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi, usePages } from '../api/queries.ts';
import { draftStore } from '../check/draft.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { NoList } from '../local/local-frame.tsx';
import type { Game } from '../mods/details-fields.tsx';
import { ProjectBadges, type Project } from '../mods/project-list.tsx';
import { modUrl, packUrl } from '../shell/links.ts';
import { TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded, MoreRow } from '../ui/states.tsx';
import { useStore } from '../ui/store.ts';
import { Notice } from '../ui/tone.tsx';
import { setUrlQuery, urlWith, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import type { Source } from './source.ts';

const LISTED = 10;

/** Under `loadstone open`, the source is always the open list. */
export function SourcePicker({ game }: { game?: Game }): ReactNode {
  return IS_LOCAL ? <NoList /> : <RegistryPicker game={game} />;
}

export function SourceChip({ source }: { source: Source }): ReactNode {
  return !IS_LOCAL && <RegistryChip source={source} />;
}

/** Each choice links to this same view, on that source. */
function RegistryPicker({ game }: { game?: Game }): ReactNode {
  const [search, setSearch] = useState('');
  const q = useSettled(search);
  // A search finds everything, since a mod need not say which game it is for.
  const input = { q, game: q ? undefined : game, limit: LISTED, sort: 'match' } as const;
  const mods = usePages(api.mods, input, { live: true });
  const packs = usePages(api.packs, { ...input, game: undefined }, { live: true });
  const draft = useStore(draftStore);
  const { dropped } = useUrlQuery();
  return (
    <>
      {dropped && (
        <Notice tone="info">Dropped files last only until the tab is closed or reloaded. Drop them again.</Notice>
      )}
      <div className="row fields">
        <TextField
          grow
          type="search"
          label="Choose a mod or a pack"
          placeholder="Search"
          maxLength={200}
          value={search}
          onChange={setSearch}
        />
        <Link className="button" href={draft ? withQuery(location.pathname, { dropped: 1 }) : '/'}>
          <PackageOpen /> <span className="clip">{draft ? `Use ${draft.dropped.name}` : 'Drop your own files'}</span>
        </Link>
      </div>
      <div className="halves">
        <Panel title="Mods">
          <Loaded query={mods}>{({ items }) => <Choices noun="mod" projects={items} pages={mods} />}</Loaded>
        </Panel>
        <Panel title="Packs">
          <Loaded query={packs}>{({ items }) => <Choices noun="pack" projects={items} pages={packs} />}</Loaded>
        </Panel>
      </div>
    </>
  );
}

interface ChoicesProps {
  readonly noun: 'mod' | 'pack';
  readonly projects: readonly Project[];
  readonly pages: UseInfiniteQueryResult;
}

function Choices({ noun, projects, pages }: ChoicesProps): ReactNode {
  if (projects.length === 0) return <Empty icon={SearchX} title={`No ${noun}s found`} />;
  return (
    <ul>
      {projects.map((project) => (
        <li key={project.slug}>
          <Link
            className="pick roomy"
            href={withQuery(location.pathname, { [noun]: project.slug, ...latestOf(project) })}
          >
            <span className="two-lines grow">
              <strong className="clip">{project.slug}</strong>
              <span className="clip muted small">{project.description}</span>
            </span>
            <ProjectBadges project={project} />
          </Link>
        </li>
      ))}
      <MoreRow pages={pages} />
    </ul>
  );
}

/** As a URL's query spells it. */
function latestOf(project: Project): { version?: string | null; revision?: number } {
  return 'latestRevision' in project ? { revision: project.latestRevision } : { version: project.latestVersion };
}

/** Says which files the view works on, with a way to choose others. It pins them, so that a link keeps its answer. */
function RegistryChip({ source: { mod, version, pack, revision } }: { source: Source }): ReactNode {
  const draft = useStore(draftStore);
  const listings = [useApi(api.mod, mod ? { mod } : undefined), useApi(api.pack, pack && !mod ? { pack } : undefined)];
  const project = listings[0]!.data ?? listings[1]!.data;
  const latest = project && latestOf(project);
  const [pinned, newest] = [version ?? revision, latest?.version ?? latest?.revision];
  useEffect(() => {
    if (project && pinned === undefined) setUrlQuery(latestOf(project));
  }, [project, pinned]);
  const [Icon, href, name] = mod
    ? [Package, modUrl(mod, '', { version }), `${mod} ${version ?? ''}`]
    : pack
      ? [Layers, packUrl(pack, '', { revision }), revision ? `${pack}, revision ${revision}` : pack]
      : [PackageOpen, '/', draft?.dropped.name];
  return (
    <div className="row nowrap">
      <Icon />
      <Link href={href} className="clip">
        {name}
      </Link>
      {pinned !== undefined && newest !== undefined && pinned !== newest && (
        <Link href={urlWith({ ...latest })} className="button quiet">
          Use the latest
        </Link>
      )}
      <Link href={location.pathname} className="button">
        Change
      </Link>
    </div>
  );
}
