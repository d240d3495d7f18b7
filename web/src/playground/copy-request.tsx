import { Terminal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { tokenStore } from '../api/session.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { Button, CopyButton } from '../ui/buttons.tsx';
import { Check } from '../ui/fields.tsx';
import { Dialog } from '../ui/layout.tsx';
import { asCurl, asGraphql, asPowerShell, type ApiRequest } from './commands.ts';

export function CopyRequest({ request }: { request: ApiRequest }): ReactNode {
  const [open, setOpen] = useState(false);
  // Its address and secret last for one start only.
  if (IS_LOCAL) return null;
  return (
    <>
      <Button look="quiet" icon={Terminal} onClick={() => setOpen(true)}>
        Copy the request
      </Button>
      {open && (
        <Dialog title="Ask the same from your own tools" onClose={() => setOpen(false)}>
          <Commands request={request} />
        </Dialog>
      )}
    </>
  );
}

function Commands({ request }: { request: ApiRequest }): ReactNode {
  const signedIn = tokenStore.get() !== null;
  const [withToken, setWithToken] = useState(false);
  const forms = {
    curl: asCurl(location.origin, request, withToken),
    PowerShell: asPowerShell(location.origin, request, withToken),
    GraphQL: asGraphql(request),
  };
  return (
    <>
      {signedIn && (
        <Check checked={withToken} onChange={setWithToken}>
          Send the token in <code>LOADSTONE_TOKEN</code>, which a private mod or pack needs
        </Check>
      )}
      {Object.entries(forms).map(([name, text]) => (
        <section key={name} aria-label={name} className="stack tight">
          <div className="row">
            <h3 className="grow">{name}</h3>
            <CopyButton text={text} />
          </div>
          <pre className="snippet" tabIndex={0}>
            {text}
          </pre>
        </section>
      ))}
    </>
  );
}
