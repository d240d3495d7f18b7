import type { ReactNode } from 'react';
import { Heading } from '../ui/layout.tsx';
import { Uses } from './uses.tsx';

export default function UsesView(): ReactNode {
  return (
    <div className="stack">
      <Heading title="Who uses this">Search the latest version of every mod.</Heading>
      <Uses />
    </div>
  );
}
