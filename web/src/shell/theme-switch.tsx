import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/buttons.tsx';
import { createStore, useStore } from '../ui/store.ts';

const KEY = 'loadstone.theme';
const system = matchMedia('(prefers-color-scheme: dark)');

/** The system's, unless the user has chosen the other. */
export const themeStore = createStore(applyTheme());
system.addEventListener('change', () => themeStore.set(applyTheme()));

function systemTheme(): string {
  return system.matches ? 'dark' : 'light';
}

function applyTheme(): string {
  return (document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? systemTheme());
}

export function ThemeSwitch(): ReactNode {
  const other = useStore(themeStore) === 'dark' ? 'light' : 'dark';
  const choose = (): void => {
    if (other === systemTheme()) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, other);
    themeStore.set(applyTheme());
  };
  return <Button look="quiet" icon={other === 'dark' ? Moon : Sun} label={`Use the ${other} theme`} onClick={choose} />;
}
