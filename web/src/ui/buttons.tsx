import { useMutation } from '@tanstack/react-query';
import { Check, Copy, Download, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type MouseEvent, type ReactNode } from 'react';
import { send } from '../api/http.ts';
import { Dialog } from './layout.tsx';
import { saveFile } from './save-file.ts';
import { Failure } from './states.tsx';

const CONFIRMATION_MS = 1500;

interface ButtonProps extends ComponentProps<'button'> {
  readonly look?: 'primary' | 'quiet';
  readonly icon?: LucideIcon;
  /** For a button that shows only its icon. */
  readonly label?: string;
  /** A double click counts as one, as it does on a button that sends a form. */
  readonly once?: boolean;
}

export function Button({ look, icon: Icon, label, once, onClick, children, ...button }: ButtonProps): ReactNode {
  const click = (event: MouseEvent<HTMLButtonElement>): void => {
    if (event.detail > 1 && (once || button.type === 'submit')) event.preventDefault();
    else onClick?.(event);
  };
  return (
    <button
      type="button"
      className={`button ${look ?? ''}`}
      aria-label={label}
      title={label}
      onClick={click}
      {...button}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function CopyButton({ text, children = 'Copy' }: { text: string; children?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button look="quiet" icon={copied ? Check : Copy} onClick={() => void copy(text).then(setCopied)}>
      {copied ? 'Copied' : children}
    </Button>
  );
}

/** A plain link could not carry the token that private content needs. */
export function DownloadButton({ url, name, ...button }: ButtonProps & { url: string; name: string }): ReactNode {
  const download = useMutation({ mutationFn: async () => saveFile(name, await send('GET', url)) });
  return (
    <>
      <Button once icon={Download} disabled={download.isPending} onClick={() => download.mutate()} {...button} />
      {download.error && (
        <Dialog title="The download failed" onClose={download.reset}>
          <Failure error={download.error} />
        </Dialog>
      )}
    </>
  );
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP from another computer has no navigator.clipboard.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill, { once: true });
    return document.execCommand('copy');
  }
}
