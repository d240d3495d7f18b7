import { Layers, Package, PackageOpen, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { withQuery } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import { draftStore } from '../check/draft.ts';
import type { Game } from '../mods/details-fields.tsx';
import { ProjectBadges, type Project } from '../mods/project-list.tsx';
import { modUrl, packUrl } from '../shell/links.ts';
import { TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { useStore } from '../ui/store.ts';
import { Notice } from '../ui/tone.tsx';
import { useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import type { Source } from './source.ts';

const LISTED = 10;

/** Each choice links to this same view, on that source. */
export function SourcePicker({ game }: { game?: Game }): ReactNode {
  const [search, setSearch] = useState('');
  const q = useSettled(search);
  // A search finds everything, since a mod need not say which game it is for.
  const input = { q, game: q ? undefined : game, limit: LISTED, sort: 'updated' } as const;
  const mods = useApi(api.mods, input, { live: true });
  const packs = useApi(api.packs, { ...input, game: undefined }, { live: true });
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
          <Loaded query={mods}>{({ items }) => <Choices noun="mod" projects={items} />}</Loaded>
        </Panel>
        <Panel title="Packs">
          <Loaded query={packs}>{({ items }) => <Choices noun="pack" projects={items} />}</Loaded>
        </Panel>
      </div>
    </>
  );
}

function Choices({ noun, projects }: { noun: 'mod' | 'pack'; projects: readonly Project[] }): ReactNode {
  if (projects.length === 0) return <Empty icon={SearchX} title={`No ${noun}s found`} />;
  return (
    <ul>
      {projects.map((project) => (
        <li key={project.slug}>
          <Link className="pick roomy" href={withQuery(location.pathname, { [noun]: project.slug })}>
            <span className="two-lines grow">
              <strong className="clip">{project.slug}</strong>
              <span className="clip muted small">{project.description}</span>
            </span>
            <ProjectBadges project={project} />
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** Says which files the view works on, with a way to choose others. */
export function SourceChip({ source: { mod, version, pack, revision } }: { source: Source }): ReactNode {
  const draft = useStore(draftStore);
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
      <Link href={location.pathname} className="button">
        Change
      </Link>
    </div>
  );
}
