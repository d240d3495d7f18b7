import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/http.ts';
import { Notice } from './tone.tsx';
import { fileNameOf } from './words.ts';

const SHOWN_DIAGNOSTICS = 10;

export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="state">
      <props.icon />
      <strong>{props.title}</strong>
      {props.children && <div>{props.children}</div>}
    </div>
  );
}

export function Loading({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <div className="state loading" role="status">
      <LoaderCircle />
      {label}
    </div>
  );
}

interface FailureProps {
  readonly error: Error | null;
  readonly retry?: () => unknown;
  /** The labels of the form's fields, by their names in the API, where the two differ. */
  readonly labels?: Readonly<Record<string, string>>;
}

/** Nothing, if there is no error. */
export function Failure({ error, retry, labels = {} }: FailureProps): ReactNode {
  if (!error) return null;
  const problem = error instanceof ApiError ? error.problem : undefined;
  const issues = problem?.issues;
  const mayPass = !problem || problem.status >= 500 || problem.status === 429;
  const errors = problem?.diagnostics?.filter(({ severity }) => severity === 'error') ?? [];
  return (
    <Notice tone="error" title={issues ? 'Something needs correcting' : (problem?.title ?? 'That did not work')}>
      {issues?.map(({ pointer, message }, index) => (
        <p key={index}>
          {pointer && `${fieldAt(pointer, labels)}: `}
          {message}
        </p>
      )) ?? <p>{error.message}</p>}
      {errors.slice(0, SHOWN_DIAGNOSTICS).map(({ path, line, message }, index) => (
        <p key={index}>
          <code>
            {fileNameOf(path)}:{line}
          </code>{' '}
          {message}
        </p>
      ))}
      {retry && mayPass && (
        <div>
          <button type="button" className="button" onClick={() => void retry()}>
            Try again
          </button>
        </div>
      )}
    </Notice>
  );
}

/** `/plugins/2` gives "Plugins, number 3". */
function fieldAt(pointer: string, labels: Readonly<Record<string, string>>): string {
  const [field = '', ...within] = pointer.split('/').slice(1);
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const label = labels[field] ?? words.charAt(0).toUpperCase() + words.slice(1);
  return [label, ...within.map((step) => (/^\d+$/.test(step) ? `number ${Number(step) + 1}` : step))].join(', ');
}

interface LoadedProps<Data> {
  readonly query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  readonly label?: string;
  readonly children: (data: Data) => ReactNode;
}

/** A query's answer, or its loading or error state. */
export function Loaded<Data>({ query, label, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Loading label={label} />;
}

export function More({ pages }: { pages: UseInfiniteQueryResult }): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <>
      <Failure error={pages.error} />
      <button
        type="button"
        className="button"
        disabled={pages.isFetchingNextPage || pages.isPlaceholderData}
        onClick={() => void pages.fetchNextPage()}
      >
        Show more
      </button>
    </>
  );
}

/** As the last item of a list in a panel. */
export function MoreRow({ pages }: { pages: UseInfiniteQueryResult }): ReactNode {
  return (
    pages.hasNextPage && (
      <li className="stack padded">
        <More pages={pages} />
      </li>
    )
  );
}
