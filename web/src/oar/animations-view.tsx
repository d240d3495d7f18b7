import { Footprints } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import { api } from '../api/api.ts';
import { useApi, usePages } from '../api/queries.ts';
import { CopyRequest } from '../playground/copy-request.tsx';
import '../playground/playground.css';
import { useWorld } from '../playground/use-world.ts';
import { SourceChip, SourcePicker } from '../source/source-picker.tsx';
import { useSource, type Source } from '../source/source.ts';
import { TextField } from '../ui/fields.tsx';
import { Heading, Panel } from '../ui/layout.tsx';
import { Empty, Loaded, MoreRow } from '../ui/states.tsx';
import { setUrlQuery, urlWith, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { counted, fileNameOf } from '../ui/words.ts';
import { FactForm } from './fact-form.tsx';
import { Ladder } from './ladder.tsx';

const NOTHING_KNOWN: Snapshot = {};
const SELECTION = 'status winner { mod submod file } candidates { submod outcome reason } missing { message }';

export default function AnimationsView(): ReactNode {
  const source = useSource();
  const { animation } = useUrlQuery();
  return (
    <div className="stack">
      <Heading title="Animations" actions={source && <SourceChip source={source} />}>
        See which Open Animation Replacer or DAR submod plays in place of an animation, and why the others do not.
      </Heading>
      {!source ? (
        <SourcePicker game="skyrim" />
      ) : animation ? (
        <Bench key={animation} source={source} animation={animation} />
      ) : (
        <AnimationList source={source} />
      )}
    </div>
  );
}

function AnimationList({ source }: { source: Source }): ReactNode {
  const { q = '' } = useUrlQuery();
  const query = useSettled(q);
  const pages = usePages(api.replacedAnimations, { source, query }, { live: true });
  return (
    <>
      <TextField
        type="search"
        label="Choose an animation"
        placeholder="mt_idle"
        maxLength={300}
        value={q}
        onChange={(value) => setUrlQuery({ q: value })}
      />
      <Loaded query={pages}>
        {({ items, total }) =>
          items.length === 0 ? (
            <Empty
              icon={Footprints}
              title={query ? 'No replaced animation has these words' : 'Nothing here replaces an animation'}
            >
              {!query &&
                'No OAR or DAR submod with .hkx files loads. If there should be one, check the mod for errors.'}
            </Empty>
          ) : (
            <Panel title={`${counted(total ?? items.length, 'animation')}, the most contested first`}>
              <ul>
                {items.map(({ animation, submods, mods }) => (
                  <li key={animation}>
                    <Link className="pick roomy" href={urlWith({ animation })}>
                      <span className="two-lines grow">
                        <strong className="clip">{fileNameOf(animation)}</strong>
                        <span className="clip muted small">{animation}</span>
                      </span>
                      <span className="muted small" title={mods.join(', ')}>
                        {counted(submods, 'submod')}
                      </span>
                    </Link>
                  </li>
                ))}
                <MoreRow pages={pages} />
              </ul>
            </Panel>
          )
        }
      </Loaded>
    </>
  );
}

function Bench({ source, animation }: { source: Source; animation: string }): ReactNode {
  const world = useWorld(NOTHING_KNOWN);
  const snapshot = useSettled(world.snapshot);
  const body = useMemo(() => ({ source, animation, snapshot }), [source, animation, snapshot]);
  const facts = useApi(api.animationFacts, { source, animation });
  const result = useApi(api.resolveAnimation, { ...body, trace: true }, { live: true });
  const request = { path: '/oar/resolve', body, field: 'resolveAnimation', selection: SELECTION };
  return (
    <>
      <div className="row nowrap">
        <code className="clip">{animation}</code>
        <Link className="button" href={urlWith({ animation: null })}>
          Choose another
        </Link>
      </div>
      <div className="with-sidebar">
        <div className="panel padded stack pinned">
          <Loaded query={facts}>{(list) => <FactForm list={list} {...world} />}</Loaded>
        </div>
        <div className="stack" aria-busy={result.isPlaceholderData}>
          <Loaded query={result}>
            {(resolution) => <Ladder resolution={resolution} actions={<CopyRequest request={request} />} />}
          </Loaded>
        </div>
      </div>
    </>
  );
}
