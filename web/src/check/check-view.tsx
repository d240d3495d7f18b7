import { lazy, type ReactNode } from 'react';
import { identityOf } from '../api/queries.ts';
import { useStore } from '../ui/store.ts';
import './check.css';
import { draftStore } from './draft.ts';
import { useIntake } from './use-intake.ts';
import { Welcome } from './welcome.tsx';

const Workbench = lazy(() => import('./workbench.tsx'));

export default function CheckView(): ReactNode {
  const draft = useStore(draftStore);
  const intake = useIntake();
  return draft ? <Workbench key={identityOf(draft.firstReport)} draft={draft} /> : <Welcome {...intake} />;
}
