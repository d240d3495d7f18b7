import { Braces } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Solved } from '../../../src/formats/jcontainers/schemas.ts';
import { api } from '../api/api.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { Button, CopyButton } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Badge, Notice, NoticeList } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { DocumentTree } from './document-tree.tsx';

const LONGEST_VALUE = 5000;
const READERS = [
  ['any', 'As it is stored'],
  ['int', 'solveInt'],
  ['float', 'solveFlt'],
  ['string', 'solveStr'],
  ['form', 'solveForm'],
  ['object', 'solveObj'],
] as const;

export function Paths({ source }: { source: Source }): ReactNode {
  const query = useUrlQuery();
  const documents = useWholeList(api.documents, { source });
  return (
    <Loaded query={documents}>
      {(items) => {
        const document = query.document ?? items[0]?.path;
        if (!document) return <Empty icon={Braces} title="There are no JSON documents here" />;
        return (
          <>
            <Select
              label="Document"
              value={document}
              options={items.map(
                ({ path, refused }) => [path, refused ? `${path} (JContainers refuses it)` : path] as const,
              )}
              onChange={(value) => setUrlQuery({ document: value, path: null })}
            />
            <div className="halves" key={document}>
              <Panel title="Contents">
                <DocumentTree
                  source={source}
                  document={document}
                  selected={query.path}
                  onSelect={(path) => setUrlQuery({ path })}
                />
              </Panel>
              <PathBox source={source} document={document} />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function PathBox({ source, document }: { source: Source; document: string }): ReactNode {
  const { path = '', ...query } = useUrlQuery();
  const [as] = READERS.find(([known]) => known === query.as) ?? READERS[0];
  const settled = useSettled(path);
  const result = useApi(api.solve, settled ? { source, document, path: settled, as } : undefined, { live: true });
  return (
    <div className="panel padded stack">
      <div className="row fields">
        <TextField
          grow
          label="Path"
          className="mono"
          placeholder=".settings.volume"
          value={path}
          onChange={(value) => setUrlQuery({ path: value })}
        />
        <Select label="Read with" value={as} options={READERS} onChange={(value) => setUrlQuery({ as: value })} />
      </div>
      {settled ? (
        <section className="stack" aria-label="Result" aria-busy={result.isPlaceholderData}>
          <Loaded query={result}>{(solved) => <Answer solved={solved} />}</Loaded>
        </section>
      ) : (
        <p className="muted">Click a value to get its path, or type one.</p>
      )}
    </div>
  );
}

function Answer({ solved: { found, type, value, reason, warnings, papyrus } }: { solved: Solved }): ReactNode {
  const [whole, setWhole] = useState(false);
  const text = value === null ? 'None' : JSON.stringify(value, null, 2);
  const isLong = text.length > 60 || text.includes('\n');
  return (
    <>
      <div className="row" role="status">
        {!isLong && <span className="figure">{text}</span>}
        <Badge tone={found ? 'good' : 'warning'}>
          {found ? `Found: ${type}` : 'Not found, so this is the default'}
        </Badge>
      </div>
      {isLong && (
        <pre className="snippet" tabIndex={0}>
          {whole ? text : text.slice(0, LONGEST_VALUE)}
        </pre>
      )}
      {text.length > LONGEST_VALUE && !whole && <Button onClick={() => setWhole(true)}>Show all of it</Button>}
      {reason && (
        <Notice tone="warning">
          <p>{reason.message}</p>
          {reason.suggestion && (
            <div>
              <Button onClick={() => setUrlQuery({ path: reason.suggestion })}>
                Use <code className="clip">{reason.suggestion}</code>
              </Button>
            </div>
          )}
        </Notice>
      )}
      <NoticeList tone="warning" title="Take care" items={warnings.map(({ message }) => message)} />
      <div className="stack tight">
        <div className="row">
          <h3 className="grow">In Papyrus</h3>
          <CopyButton text={papyrus} />
        </div>
        <pre className="snippet">{papyrus}</pre>
      </div>
    </>
  );
}
