import type { UseQueryResult } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ApiError } from '../api/http.ts';
import { Heading } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';

interface FoundProps<Project> {
  readonly noun: 'mod' | 'pack';
  readonly slug: string;
  readonly query: UseQueryResult<Project>;
  readonly children: (project: Project) => ReactNode;
}

/** The API does not tell a private mod or pack from one that is not there, so the advice covers both. */
export function Found<Project>({ noun, slug, query, children }: FoundProps<Project>): ReactNode {
  if (!(query.error instanceof ApiError && query.error.problem?.status === 404)) {
    return <Loaded query={query}>{children}</Loaded>;
  }
  return (
    <>
      <Heading title={slug} />
      <Empty icon={SearchX} title={`There is no such ${noun}`}>
        If it is private, <Link href="/app/account">sign in</Link> as one of its maintainers. Or{' '}
        <Link href={`/app/${noun}s`}>search the {noun}s</Link>.
      </Empty>
    </>
  );
}
