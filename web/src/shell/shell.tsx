import type { ReactNode } from 'react';
import logo from '../logo.svg';
import './shell.css';
import { ThemeSwitch } from './theme-switch.tsx';

export function Shell(): ReactNode {
  return (
    <>
      <header className="masthead">
        <div className="measure row">
          <a href="/" className="brand row">
            <img src={logo} alt="" width={26} height={26} />
            Loadstone
          </a>
          <ThemeSwitch />
        </div>
      </header>
      <footer className="measure row muted small">
        <a href="/docs">REST API</a>
        <a href="/graphiql">GraphQL</a>
      </footer>
    </>
  );
}
