import { Inbox, Lock, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Mod, Pack, ProjectFilter } from '../../../src/registry/projects/schemas.ts';
import type { Endpoint } from '../api/endpoint.ts';
import { usePages } from '../api/queries.ts';
import { Button } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { Empty, Loaded, More } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { counted, dayOf, GAMES } from '../ui/words.ts';
import { GAME_OPTIONS } from './details-fields.tsx';

export type Project = Mod | Pack;

interface ProjectListProps {
  readonly noun: 'mod' | 'pack';
  readonly list: Endpoint<
    ProjectFilter & { cursor?: string },
    { items: Project[]; total: number | null; nextCursor: string | null }
  >;
  readonly urlOf: (slug: string) => string;
  /** What to do about an empty registry. */
  readonly children: ReactNode;
}

const ORDERS = [
  ['updated', 'Latest update'],
  ['slug', 'Name'],
] as const;

export function ProjectList({ noun, list, urlOf, children }: ProjectListProps): ReactNode {
  const { q = '', game, maintainer, sort = 'updated' } = useUrlQuery();
  const order = sort === 'updated' ? 'match' : sort;
  const pages = usePages(list, { q: useSettled(q), game, maintainer, sort: order } as ProjectFilter);
  return (
    <>
      <div className="row fields">
        <TextField
          grow
          type="search"
          label="Search"
          placeholder="Name, owner, author or description"
          maxLength={200}
          value={q}
          onChange={(typed) => setUrlQuery({ q: typed })}
        />
        <Select
          label="Game"
          value={game ?? ''}
          options={[['', 'Any'], ...GAME_OPTIONS]}
          onChange={(value) => setUrlQuery({ game: value })}
        />
        <Select label="Sort by" value={sort} options={ORDERS} onChange={(value) => setUrlQuery({ sort: value })} />
        {maintainer && (
          <Button icon={X} onClick={() => setUrlQuery({ maintainer: null })}>
            Only {maintainer}’s
          </Button>
        )}
      </div>
      <Loaded query={pages}>
        {({ items, total }) =>
          items.length > 0 ? (
            <>
              <p className="muted small" role="status">
                {total === null ? `Many ${noun}s` : counted(total, noun)}
              </p>
              <ul className="cards">
                {items.map((project) => (
                  <li key={project.slug}>
                    <ProjectCard project={project} href={urlOf(project.slug)} />
                  </li>
                ))}
              </ul>
              <More pages={pages} />
            </>
          ) : q || game || maintainer ? (
            <Empty icon={SearchX} title={`No ${noun} matches`}>
              Try fewer words, or another game.
            </Empty>
          ) : (
            <Empty icon={Inbox} title={`There are no ${noun}s yet`}>
              {children}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function ProjectCard({ project, href }: { project: Project; href: string }): ReactNode {
  const latest =
    'latestRevision' in project
      ? `Revision ${project.latestRevision}`
      : project.latestVersion === null
        ? 'Withdrawn'
        : `Version ${project.latestVersion}`;
  return (
    <Link href={href} className="panel card stack tight">
      <div className="row nowrap">
        <h2 className="clip grow">{project.slug}</h2>
        <ProjectBadges project={project} />
      </div>
      <p className="muted">{project.description}</p>
      <div className="row nowrap muted small">
        <span className="clip grow">
          {latest} · by {project.author || project.owner}
        </span>
        {dayOf(project.updatedAt)}
      </div>
    </Link>
  );
}

export function ProjectBadges({ project }: { project: Project }): ReactNode {
  return (
    <>
      {project.game && <Badge>{GAMES[project.game]}</Badge>}
      {project.private && (
        <Badge tone="info">
          <Lock /> Private
        </Badge>
      )}
    </>
  );
}
