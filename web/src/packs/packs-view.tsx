import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { ProjectList } from '../mods/project-list.tsx';
import { packUrl } from '../shell/links.ts';
import { Heading } from '../ui/layout.tsx';

export default function PacksView(): ReactNode {
  const actions = (
    <Link href="/app/new-pack" className="button primary">
      <Plus /> New pack
    </Link>
  );
  return (
    <div className="stack">
      <Heading title="Packs" actions={actions} />
      <ProjectList noun="pack" list={api.packs} urlOf={packUrl}>
        <Link href="/app/new-pack">Build one here</Link>, or bring in a Mod Organizer 2 profile with{' '}
        <code>loadstone pack import</code>.
      </ProjectList>
    </div>
  );
}
