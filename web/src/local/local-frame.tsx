import { FolderOpen, KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { tokenStore } from '../api/session.ts';
import { Heading } from '../ui/layout.tsx';
import { Empty, Loaded, Loading } from '../ui/states.tsx';
import { useStore } from '../ui/store.ts';
import { Notice } from '../ui/tone.tsx';
import { useStatus } from './local-api.ts';

export const CHOOSER_URL = '/app/choose';

/** Around every view: it follows the server, and says so if that is out of reach. */
export function LocalFrame({ children }: { children: ReactNode }): ReactNode {
  const status = useStatus({ polls: true });
  if (useStore(tokenStore) === null) {
    return (
      <>
        <Heading title="Locked" />
        <Empty icon={KeyRound} title="This page needs the address that Loadstone printed">
          Copy all of it from Loadstone’s window, or start Loadstone again.
        </Empty>
      </>
    );
  }
  return (
    <Loaded query={status}>
      {() => (
        <div className="stack">
          {status.error && (
            <Notice tone="error" title="Loadstone has stopped">
              What you see may be out of date. Start Loadstone again, and it opens a new page.
            </Notice>
          )}
          {children}
        </div>
      )}
    </Loaded>
  );
}

export function ListButton(): ReactNode {
  const list = useStatus().data?.list;
  return (
    <Link href={CHOOSER_URL} className="button" title="Choose another list">
      <FolderOpen /> <span className="clip">{list?.name ?? 'Choose a list'}</span>
    </Link>
  );
}

/** In place of a view whose list has not been read. */
export function NoList(): ReactNode {
  const status = useStatus().data;
  if (status?.list && !status.failure) return <Loading label="Reading the list…" />;
  return (
    <Empty icon={FolderOpen} title={status?.failure ?? 'No list is open'}>
      <Link href={CHOOSER_URL}>Choose a list</Link>
    </Empty>
  );
}
