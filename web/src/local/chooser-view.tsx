import { useMutation } from '@tanstack/react-query';
import { ArrowUp, Folder, FolderSearch, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Choice } from '../../../src/local/protocol.ts';
import { queryClient, useApi, useChange } from '../api/queries.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, Select, TextField } from '../ui/fields.tsx';
import { Dialog, Heading, Panel } from '../ui/layout.tsx';
import { Empty, Failure, Loaded } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { localApi, refreshStatus } from './local-api.ts';
import './local.css';

export default function ChooserView(): ReactNode {
  const choices = useApi(localApi.choices, {});
  const forget = useChange(localApi.forgetChoice);
  const [typed, setTyped] = useState('');
  const [browsing, setBrowsing] = useState<string>();
  return (
    <div className="stack">
      <Heading title="Choose your modlist">
        Loadstone reads it where it is, and changes nothing unless you install a fix.
      </Heading>
      <Loaded query={choices}>
        {({ recent, usual }) => (
          <>
            {recent.length > 0 && (
              <Panel title="Opened before">
                <ul className="divided">
                  {recent.map((choice) => (
                    <li key={choice.path}>
                      <ChoiceRow choice={choice} onForget={() => forget.mutate({ path: choice.path })} />
                    </li>
                  ))}
                </ul>
              </Panel>
            )}
            {usual.length > 0 && (
              <Panel title="Mod Organizer 2 instances on this computer">
                <ul className="divided">
                  {usual.map((choice) => (
                    <li key={choice.path}>
                      <ChoiceRow choice={choice} />
                    </li>
                  ))}
                </ul>
              </Panel>
            )}
          </>
        )}
      </Loaded>
      <Failure error={forget.error} />
      <Panel title="Pick a folder">
        <div className="stack padded">
          <p className="muted">
            For a portable Mod Organizer 2 or a Wabbajack list, pick the folder that has ModOrganizer.exe. For Vortex,
            pick the game’s Data folder.
          </p>
          <Form className="row fields" onSubmit={() => setBrowsing(typed)}>
            <TextField
              grow
              label="Folder"
              placeholder="Paste a path, or leave it empty"
              value={typed}
              onChange={setTyped}
            />
            <Button type="submit" icon={FolderSearch}>
              Browse…
            </Button>
          </Form>
        </div>
      </Panel>
      {browsing !== undefined && <FolderDialog start={browsing.trim()} onClose={() => setBrowsing(undefined)} />}
    </div>
  );
}

function ChoiceRow({ choice, onForget }: { choice: Choice; onForget?: () => void }): ReactNode {
  const { path, name, game, profiles, selected, failure } = choice;
  const [profile, setProfile] = useState(profiles?.find((known) => known === selected) ?? profiles?.[0]);
  const open = useMutation({
    mutationFn: async () => {
      await localApi.openList({ path, profile });
      await refreshStatus();
      navigate('/');
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'status' });
    },
  });
  return (
    <div className="stack tight">
      <div className="row fields">
        <div className="stack tight grow">
          <div className="row">
            <strong>{name}</strong>
            {game && <Badge>{game}</Badge>}
            {!profiles && !failure && <Badge>Data folder</Badge>}
          </div>
          <span className="muted small">{failure ?? path}</span>
        </div>
        {profiles && profile && <Select label="Profile" value={profile} options={profiles} onChange={setProfile} />}
        {!failure && (
          <Button
            once
            look="primary"
            aria-label={`Open ${name}`}
            disabled={open.isPending}
            onClick={() => open.mutate()}
          >
            Open
          </Button>
        )}
        {onForget && <Button once look="quiet" icon={X} label={`Forget ${name}`} onClick={onForget} />}
      </div>
      <Failure error={open.error} />
    </div>
  );
}

function FolderDialog({ start, onClose }: { start: string; onClose: () => void }): ReactNode {
  const [path, setPath] = useState(start);
  const [back, setBack] = useState('');
  const listing = useApi(localApi.folders, { path });
  const up = listing.error ? back : (listing.data?.parent ?? null);
  const go = (to: string): void => {
    setBack(listing.data?.path ?? '');
    setPath(to);
  };
  return (
    <Dialog title="Pick a folder" onClose={onClose}>
      <div className="row nowrap">
        <Button icon={ArrowUp} label="Up" disabled={up === null} onClick={() => go(up!)} />
        <code className="grow">{(listing.data?.path ?? path) || 'This computer'}</code>
      </div>
      <Loaded query={listing}>
        {({ choice, folders }) => (
          <>
            {choice ? (
              <div className="panel padded">
                <ChoiceRow key={choice.path} choice={choice} />
              </div>
            ) : (
              <p className="muted">Go on to a Mod Organizer 2 instance, or to the game’s folder.</p>
            )}
            {folders.length === 0 ? (
              <Empty icon={Folder} title="There are no folders in here" />
            ) : (
              <div className="panel folders">
                <VirtualList key={path} label="Folders" items={folders} rowHeight={34} keyOf={({ path }) => path}>
                  {(folder) => (
                    <Button className="pick" once icon={Folder} onClick={() => go(folder.path)}>
                      <span className="clip">{folder.name}</span>
                    </Button>
                  )}
                </VirtualList>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
