import { useRef, useState, type ReactNode } from 'react';
import type { SendOptions } from '../api/http.ts';
import { Button } from '../ui/buttons.tsx';

export interface Upload {
  readonly share: number;
  /** The options for the request that is about to be sent. */
  readonly begin: () => SendOptions;
  readonly cancel: () => void;
}

export function useUpload(): Upload {
  const [share, setShare] = useState(0);
  const controller = useRef<AbortController>(null);
  return {
    share,
    begin() {
      setShare(0);
      controller.current?.abort();
      controller.current = new AbortController();
      return { signal: controller.current.signal, onProgress: setShare };
    },
    cancel: () => controller.current?.abort(new Error('The upload was cancelled.')),
  };
}

export function UploadProgress({ upload: { share, cancel } }: { upload: Upload }): ReactNode {
  const sending = share < 1;
  return (
    <div className="stack tight upload">
      <div className="row">
        <span role="status">{sending ? 'Uploading…' : 'Reading the files…'}</span>
        {sending && <span className="muted">{Math.floor(share * 100)}%</span>}
        <span className="end">
          <Button look="quiet" onClick={cancel}>
            Cancel
          </Button>
        </span>
      </div>
      <progress aria-label="Upload" value={sending ? share : undefined} />
    </div>
  );
}
