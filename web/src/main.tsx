import './styles/tokens.css';
import './styles/base.css';
import './styles/components.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries.ts';
import { IS_LOCAL, takeSecret } from './local/is-local.ts';
import { Shell } from './shell/shell.tsx';

if (IS_LOCAL) {
  takeSecret();
  addEventListener('hashchange', takeSecret);
}

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queryClient}>
    <Shell />
  </QueryClientProvider>,
);
