import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { SourceChip, SourcePicker } from '../source/source-picker.tsx';
import { useSource } from '../source/source.ts';
import { Heading, Tabs } from '../ui/layout.tsx';
import { useUrlQuery } from '../ui/url-state.ts';
import { KeywordOrigins } from './keyword-origins.tsx';
import { LineBench } from './line-bench.tsx';
import { tabUrl } from './links.ts';

export default function DistributorsView(): ReactNode {
  const { tab } = useParams();
  const source = useSource();
  const query = useUrlQuery();
  return (
    <div className="stack">
      <Heading title="Keywords" actions={source && <SourceChip source={source} />}>
        See what the lines of KID and SPID files hand out when the game starts, and to whom.
      </Heading>
      {source ? (
        <>
          <Tabs
            label="Questions"
            tabs={{
              'What does a line match?': tabUrl('', query, { form: query.form }),
              'Why has an item a keyword?': tabUrl('why', query, { form: query.form }),
            }}
          />
          {tab === 'why' ? <KeywordOrigins source={source} /> : <LineBench source={source} />}
        </>
      ) : (
        <SourcePicker game="skyrim" />
      )}
    </div>
  );
}
