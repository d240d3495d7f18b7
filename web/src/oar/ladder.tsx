import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Resolution } from '../../../src/formats/oar/resolve/schemas.ts';
import { Grounds } from '../playground/outcome.tsx';
import { FirstRows } from '../ui/first-rows.tsx';
import { Check } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Badge, NoticeList } from '../ui/tone.tsx';
import { urlWith } from '../ui/url-state.ts';
import { counted, fileNameOf } from '../ui/words.ts';
import { Rung, shortNameOf } from './rung.tsx';

const SHOWN_MISSING = 5;

export function Ladder({ resolution, actions }: { resolution: Resolution; actions: ReactNode }): ReactNode {
  const [hidesFailed, setHidesFailed] = useState(false);
  const candidates = resolution.candidates.filter(({ outcome }) => !hidesFailed || outcome !== 'failed');
  const filter = (
    <Check checked={hidesFailed} onChange={setHidesFailed}>
      Hide those that fail
    </Check>
  );
  return (
    <>
      <Panel title="Result" actions={actions}>
        <Result resolution={resolution} />
      </Panel>
      {resolution.candidates.length > 0 && (
        <Panel title="Submods, highest priority first" actions={filter}>
          <ul className="divided">
            <FirstRows items={candidates}>
              {(candidate) => (
                <li key={candidate.submod} className="stack tight">
                  <Rung candidate={candidate} />
                </li>
              )}
            </FirstRows>
          </ul>
        </Panel>
      )}
    </>
  );
}

function Result({ resolution }: { resolution: Resolution }): ReactNode {
  const { status, winner, candidates, leftOut, similar, missing } = resolution;
  const tied = candidates.filter(({ outcome }) => outcome === 'tied');
  const title = {
    ok: shortNameOf(winner?.submod ?? ''),
    none: 'The original plays',
    undetermined: `${counted(tied.length, 'submod')} tie`,
    incomplete: `It depends on ${counted(missing.length, 'more fact')}`,
  }[status];
  return (
    <div className="stack padded">
      <div className="row" role="status">
        <span className="figure">{title}</span>
        {winner && <Badge tone="good">Plays</Badge>}
        {tied.length > 0 && <Badge tone="warning">The game may pick any</Badge>}
      </div>
      {winner && <code className="small">{winner.file}</code>}
      {winner?.variants && <Variants variants={winner.variants} />}
      {candidates.length === 0 && <p className="muted">No loaded, enabled submod replaces this path.</p>}
      {similar.map((animation) => (
        <Link key={animation} href={urlWith({ animation })}>
          Did you mean {animation}?
        </Link>
      ))}
      <NoticeList
        tone="info"
        title="Left out"
        items={leftOut.map(({ submod, reason }) => `${shortNameOf(submod)}: ${reason}`)}
      />
      <Grounds {...resolution} missing={missing.slice(0, SHOWN_MISSING)} />
    </div>
  );
}

function Variants({ variants }: { variants: NonNullable<NonNullable<Resolution['winner']>['variants']> }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>Variant</th>
          <th>Plays</th>
        </tr>
      </thead>
      <tbody>
        {variants.map(({ file, chance, disabled, playOnce }) => (
          <tr key={file}>
            <td className="mono">{fileNameOf(file)}</td>
            <td>
              {disabled
                ? 'Disabled'
                : chance !== null
                  ? `${Number((chance * 100).toFixed(1))}%`
                  : playOnce
                    ? 'Once'
                    : 'In this order'}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
