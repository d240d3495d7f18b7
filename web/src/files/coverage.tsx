import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Validation } from '../../../src/core/check/schemas.ts';
import { describeCoverage, describeIgnored } from '../../../src/core/check/wording.ts';
import { urlWith } from '../ui/url-state.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import './files.css';

/** What was checked, with links to the files that were not. */
export function CoverageNote({ coverage, ignored }: Pick<Validation, 'coverage' | 'ignored'>): ReactNode {
  const sentence = `${describeCoverage(coverage)}.${ignored > 0 ? ` ${describeIgnored(ignored)}.` : ''}`;
  const paths = coverage.unchecked.map(({ path, origin }) => origin ?? path);
  if (paths.length === 0) return <p className="muted">{sentence}</p>;
  return (
    <details className="panel padded">
      <summary>{sentence}</summary>
      <div className="unchecked-files">
        <VirtualList label="Files that were not checked" items={paths} rowHeight={36} keyOf={(path) => path}>
          {(path) => (
            <Link className="pick" href={urlWith({ file: path, line: null })} title={path}>
              <code className="clip">{path}</code>
            </Link>
          )}
        </VirtualList>
      </div>
    </details>
  );
}
