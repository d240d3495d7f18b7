import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { withQuery } from '../api/http.ts';
import { SourceChip, SourcePicker } from '../source/source-picker.tsx';
import { sourceQuery, useSource } from '../source/source.ts';
import { Heading, Tabs } from '../ui/layout.tsx';
import { useUrlQuery } from '../ui/url-state.ts';
import { Evaluate } from './evaluate.tsx';
import { Simulate } from './simulate.tsx';

export default function PlaygroundView(): ReactNode {
  const { tab } = useParams<{ tab?: string }>();
  const source = useSource();
  const query = sourceQuery(useUrlQuery());
  const tabs = {
    'Evaluate a variable file': withQuery('/app/playground', query),
    'Simulate an event': withQuery('/app/playground/simulate', query),
  };
  return (
    <div className="stack">
      <Heading title="Playground" actions={source && <SourceChip source={source} />}>
        {!source && 'Describe a moment in the game, and see what Dynamic Animation Framework would do.'}
      </Heading>
      <Tabs label="Playground" tabs={tabs} />
      {!source ? <SourcePicker /> : tab === 'simulate' ? <Simulate source={source} /> : <Evaluate source={source} />}
    </div>
  );
}
