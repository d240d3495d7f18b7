import { TextSearch, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { modUrl } from '../shell/links.ts';
import { Heading } from '../ui/layout.tsx';
import { ProjectList } from './project-list.tsx';

export default function ModsView(): ReactNode {
  const actions = (
    <>
      <Link href="/app/uses" className="button">
        <TextSearch /> Who uses…
      </Link>
      <Link href="/" className="button primary">
        <Upload /> Publish a mod
      </Link>
    </>
  );
  return (
    <div className="stack">
      <Heading title="Mods" actions={actions} />
      <ProjectList noun="mod" list={api.mods} urlOf={modUrl}>
        <Link href="/">Check a mod</Link>, and publish it from there.
      </ProjectList>
    </div>
  );
}
