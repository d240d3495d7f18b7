import { lazy, Suspense, type ReactNode } from 'react';
import { useParams } from 'wouter';
import { withQuery } from '../api/http.ts';
import { SourceChip, SourcePicker } from '../source/source-picker.tsx';
import { sourceQuery, useSource } from '../source/source.ts';
import { Heading, Tabs } from '../ui/layout.tsx';
import { Loading } from '../ui/states.tsx';
import { useUrlQuery } from '../ui/url-state.ts';
import './jcontainers.css';
import { Paths } from './paths.tsx';

const Console = lazy(() => import('./console.tsx'));

export default function JContainersView(): ReactNode {
  const { tab } = useParams<{ tab?: string }>();
  const source = useSource();
  const query = useUrlQuery();
  const kept = {
    ...sourceQuery(query),
    document: query.document,
    language: query.language,
    script: query.script,
    function: query.function,
  };
  const tabs = { Paths: withQuery('/app/jcontainers', kept), Console: withQuery('/app/jcontainers/console', kept) };
  return (
    <div className="stack">
      <Heading title="JContainers" actions={source && <SourceChip source={source} />}>
        {!source && 'See what your script would read from a JSON file, and why it gets a silent 0.'}
      </Heading>
      <Tabs label="JContainers" tabs={tabs} />
      <Suspense fallback={<Loading />}>
        {tab === 'console' ? <Console source={source} /> : source ? <Paths source={source} /> : <SourcePicker />}
      </Suspense>
    </div>
  );
}
