import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { LineInfo } from '../../../src/formats/distributors/schemas.ts';
import { api } from '../api/api.ts';
import { usePages } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Loaded, MoreRow } from '../ui/states.tsx';
import { urlWith, useUrlQuery, wholeNumber } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { LineMatches } from './line-matches.tsx';

/** Where a line that is in no file yet is tried. */
const NEW_LINES = [
  { label: 'A new KID line', path: 'New_KID.ini', text: 'Keyword = MyKeyword|Weapon' },
  { label: 'A new SPID line', path: 'New_DISTR.ini', text: 'Keyword = MyKeyword' },
] as const;

export function LineBench({ source }: { source: Source }): ReactNode {
  const query = useUrlQuery();
  const [search, setSearch] = useState('');
  const lines = usePages(api.distributorLines, { source, query: useSettled(search) }, { live: true });
  const all = usePages(api.distributorLines, { source, query: '' });
  return (
    <Loaded query={all}>
      {({ items: [first] }) => {
        const path = query.path ?? first?.path ?? NEW_LINES[0].path;
        const line = query.path === undefined ? first?.line : wholeNumber(query.line);
        const fresh = line === undefined ? NEW_LINES[path.includes('_DISTR') ? 1 : 0] : undefined;
        return (
          <div className="with-sidebar">
            <div className="stack">
              <TextField type="search" label="Find a line" maxLength={300} value={search} onChange={setSearch} />
              <Panel title="Lines">
                <ul className="scrolls">
                  {NEW_LINES.map((each) => (
                    <li key={each.path}>
                      <Link
                        className="pick"
                        href={urlWith({ path: each.path, line: undefined })}
                        aria-current={each === fresh || undefined}
                      >
                        {each.label}
                      </Link>
                    </li>
                  ))}
                  {lines.data?.items.map((item, index) => (
                    <Choice key={index} item={item} chosen={item.path === path && item.line === line} />
                  ))}
                  <MoreRow pages={lines} />
                </ul>
              </Panel>
            </div>
            <LineMatches key={`${path}:${line}`} source={source} path={path} line={line} start={fresh?.text} />
          </div>
        );
      }}
    </Loaded>
  );
}

function Choice({ item: { path, line, text }, chosen }: { item: LineInfo; chosen: boolean }): ReactNode {
  return (
    <li>
      <Link className="pick" href={urlWith({ path, line })} aria-current={chosen || undefined}>
        <span className="two-lines grow">
          <span className="clip mono">{text}</span>
          <span className="clip muted small">
            {path}, line {line}
          </span>
        </span>
      </Link>
    </li>
  );
}
