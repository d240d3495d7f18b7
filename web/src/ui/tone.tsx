import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'error' | 'warning' | 'info' | 'good' | 'plain';

const ICONS = { error: CircleX, warning: TriangleAlert, info: Info, good: CircleCheck, plain: Info };

export function ToneIcon({ tone }: { tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className="toned" data-tone={tone} />;
}

export function Badge(props: { tone?: Tone; title?: string; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={props.tone ?? 'plain'} title={props.title}>
      {props.children}
    </span>
  );
}

export function Notice({ tone, title, children }: { tone: Tone; title?: string; children?: ReactNode }): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <ToneIcon tone={tone} />
      <div className="stack tight grow">
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

/** Nothing, if there is nothing to list. */
export function NoticeList({ tone, title, items }: { tone: Tone; title: string; items: readonly string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Notice tone={tone} title={title}>
      <ul className="bullets">
        {items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </ul>
    </Notice>
  );
}
