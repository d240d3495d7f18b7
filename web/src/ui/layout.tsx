import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';

interface HeadingProps {
  readonly title: string;
  readonly badges?: ReactNode;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** The top of a view. It names the browser's tab too. */
export function Heading({ title, badges, actions, children }: HeadingProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · Loadstone`;
  }, [title]);
  return (
    <header className="stack tight">
      <div className="row">
        <h1>{title}</h1>
        {badges}
        {actions && <div className="row end">{actions}</div>}
      </div>
      {children && <p className="muted">{children}</p>}
    </header>
  );
}

export function Panel(props: { title: ReactNode; actions?: ReactNode; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <header className="row">
        <h2 id={id} className="clip">
          {props.title}
        </h2>
        {props.actions && <div className="row end">{props.actions}</div>}
      </header>
      {props.children}
    </section>
  );
}

/** Each tab is a URL. The current one is the longest whose path this view's path starts with. */
export function Tabs({ label, tabs }: { label: string; tabs: Readonly<Record<string, string>> }): ReactNode {
  const path = usePathname();
  const pathOf = (href: string): string => href.split('?')[0]!;
  const [current] = Object.values(tabs)
    .filter((href) => path.startsWith(pathOf(href)))
    .sort((a, b) => pathOf(b).length - pathOf(a).length);
  return (
    <nav className="tabs" aria-label={label}>
      {Object.entries(tabs).map(([name, href]) => (
        <Link key={name} href={href} aria-current={href === current ? 'page' : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

/** Open for as long as it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; children: ReactNode }): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input, select, textarea')?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, []);
  return (
    <dialog ref={dialog} className="panel" aria-labelledby={id} onClose={props.onClose}>
      <header className="row nowrap">
        <h2 id={id}>{props.title}</h2>
        <button type="button" className="button quiet end" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </header>
      <div className="stack padded">{props.children}</div>
    </dialog>
  );
}
