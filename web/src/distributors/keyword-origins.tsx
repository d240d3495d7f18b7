import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { setUrlQuery, urlWith, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { Tests, TONES } from './explanation.tsx';
import { FormField, useAskedForm } from './form-field.tsx';
import { tabUrl } from './links.ts';

/** A record's keywords, and for one keyword the lines that do or do not give it. */
export function KeywordOrigins({ source }: { source: Source }): ReactNode {
  const query = useUrlQuery();
  const form = useAskedForm();
  const keyword = useSettled(query.keyword?.trim());
  const record = useApi(api.form, form ? { source, form } : undefined, { live: true });
  const origin = useApi(api.keywordOrigin, form && keyword && !record.error ? { source, form, keyword } : undefined, {
    live: true,
  });
  return (
    <div className="with-sidebar">
      <div className="stack">
        <FormField source={source} label="Item or NPC" />
        <TextField
          label="Keyword"
          hint="One that it lacks works too."
          maxLength={300}
          value={query.keyword ?? ''}
          onChange={(value) => setUrlQuery({ keyword: value })}
        />
        {form && (
          <Loaded query={record}>
            {({ keywords, distributedKeywords }) => (
              <Panel title="Its keywords">
                <ul className="scrolls">
                  {keywords?.map(({ id, editorId }) => (
                    <Choice key={id} keyword={editorId ?? id} from="Its record" certain />
                  ))}
                  {distributedKeywords.map(({ keyword, path, line, certain }) => (
                    <Choice key={keyword} keyword={keyword} from={`${path}, line ${line}`} certain={certain} />
                  ))}
                  {!keywords && <li className="padded muted">Those of its record cannot be known.</li>}
                  {keywords?.length === 0 && distributedKeywords.length === 0 && (
                    <li className="padded muted">It has none.</li>
                  )}
                </ul>
              </Panel>
            )}
          </Loaded>
        )}
      </div>
      {origin.data || origin.error || origin.isFetching ? (
        <Loaded query={origin}>
          {({ verdict, message, lines, omitted }) => (
            <div className="stack" aria-busy={origin.isPlaceholderData}>
              <Notice tone={TONES[verdict]} title={message} />
              {lines.map((explanation, index) => {
                const { path, line, text } = explanation;
                return (
                  <Panel
                    key={index}
                    title={`${path}, line ${line}`}
                    actions={<Link href={tabUrl('', query, { path, line, form })}>What else it matches</Link>}
                  >
                    <div className="stack padded">
                      <code className="clip" title={text}>
                        {text}
                      </code>
                      <Tests explanation={explanation} />
                    </div>
                  </Panel>
                );
              })}
              {omitted > 0 && <p className="muted">{omitted} more lines hand it out.</p>}
            </div>
          )}
        </Loaded>
      ) : (
        <Empty icon={Tags} title="Name an item or NPC, then pick a keyword" />
      )}
    </div>
  );
}

function Choice({ keyword, from, certain }: { keyword: string; from: string; certain: boolean }): ReactNode {
  const chosen = useUrlQuery().keyword?.toLowerCase() === keyword.toLowerCase();
  return (
    <li>
      <Link className="pick" href={urlWith({ keyword })} aria-current={chosen || undefined}>
        <span className="two-lines grow">
          <span className="clip">{keyword}</span>
          <span className="clip muted small">{from}</span>
        </span>
        {!certain && <Badge tone="warning">undecided</Badge>}
      </Link>
    </li>
  );
}
