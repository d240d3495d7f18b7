import { Compass, UserRound } from 'lucide-react';
import { Fragment, lazy, Suspense, useEffect, useRef, type ReactNode } from 'react';
import { Link, Redirect, Route, Switch } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import { useAccount } from '../account/use-account.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { CHOOSER_URL, ListButton, LocalFrame } from '../local/local-frame.tsx';
import logo from '../logo.svg';
import { Heading } from '../ui/layout.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import './shell.css';
import { ThemeSwitch } from './theme-switch.tsx';

const REGISTRY_VIEWS = {
  '/': lazy(() => import('../check/check-view.tsx')),
  '/app/mods': lazy(() => import('../mods/mods-view.tsx')),
  '/app/mods/:mod/:tab?': lazy(() => import('../mods/mod-view.tsx')),
  '/app/uses': lazy(() => import('../mods/uses-view.tsx')),
  '/app/packs': lazy(() => import('../packs/packs-view.tsx')),
  '/app/packs/:pack/:tab?/:id?': lazy(() => import('../packs/pack-view.tsx')),
  '/app/new-pack': lazy(() => import('../packs/new-pack-view.tsx')),
  '/app/account': lazy(() => import('../account/account-view.tsx')),
};

const ListView = lazy(() => import('../local/list-view.tsx'));

const LOCAL_VIEWS = {
  '/': ListView,
  '/app/packs/:pack/:tab?/:id?': ListView,
  [CHOOSER_URL]: lazy(() => import('../local/chooser-view.tsx')),
};

const VIEWS = {
  ...(IS_LOCAL ? LOCAL_VIEWS : REGISTRY_VIEWS),
  '/app/playground/:tab?': lazy(() => import('../playground/playground-view.tsx')),
  '/app/animations': lazy(() => import('../oar/animations-view.tsx')),
  '/app/behaviors': lazy(() => import('../behaviors/behaviors-view.tsx')),
  '/app/keywords/:tab?': lazy(() => import('../distributors/distributors-view.tsx')),
  '/app/jcontainers/:tab?': lazy(() => import('../jcontainers/jcontainers-view.tsx')),
  '/app/subgraphs': lazy(() => import('../subgraphs/subgraphs-view.tsx')),
};

const REGISTRY_SECTIONS = [
  ['Check', '/', /^\/$/],
  ['Mods', '/app/mods', /^\/app\/(mods|uses)/],
  ['Packs', '/app/packs', /^\/app\/(packs|new-pack)/],
] as const;

const SECTIONS = [
  ...(IS_LOCAL ? ([['Modlist', '/', /^\/($|app\/packs)/]] as const) : REGISTRY_SECTIONS),
  ['Playground', '/app/playground', /^\/app\/playground/],
  ['Animations', '/app/animations', /^\/app\/animations/],
  ['Behaviours', '/app/behaviors', /^\/app\/behaviors/],
  ['Keywords', '/app/keywords', /^\/app\/keywords/],
  ['JContainers', '/app/jcontainers', /^\/app\/jcontainers/],
  ['Subgraphs', '/app/subgraphs', /^\/app\/subgraphs/],
] as const;

const Frame = IS_LOCAL ? LocalFrame : Fragment;

export function Shell(): ReactNode {
  const path = usePathname();
  const account = useAccount();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    // As after loading a page: the keyboard and a screen reader go on from the top of the new view.
    main.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <>
      <button type="button" className="button unseen" onClick={() => main.current!.focus()}>
        Skip to the content
      </button>
      <header className="masthead">
        <div className="measure row">
          <Link href="/" className="brand row">
            <img src={logo} alt="" width={26} height={26} />
            Loadstone
          </Link>
          <nav className="row" aria-label="Main">
            {SECTIONS.map(([name, href, pattern]) => (
              <Link key={name} href={href} aria-current={pattern.test(path) ? 'page' : undefined}>
                {name}
              </Link>
            ))}
          </nav>
          <div className="row end">
            <ThemeSwitch />
            {IS_LOCAL ? (
              <ListButton />
            ) : (
              <Link href="/app/account" className="button">
                <UserRound /> {account?.name ?? 'Sign in'}
              </Link>
            )}
          </div>
        </div>
      </header>
      <main ref={main} className="measure" tabIndex={-1}>
        <Frame>
          <ErrorBoundary key={path}>
            <Suspense fallback={<Loading />}>
              <Switch>
                {Object.entries(VIEWS).map(([pattern, View]) => (
                  <Route key={pattern} path={pattern}>
                    <View />
                  </Route>
                ))}
                <Route path="/app">
                  <Redirect to="/" replace />
                </Route>
                <Route>
                  <Heading title="Not found" />
                  <Empty icon={Compass} title="There is nothing at this address">
                    Check the link, or <Link href="/">start again</Link>.
                  </Empty>
                </Route>
              </Switch>
            </Suspense>
          </ErrorBoundary>
        </Frame>
      </main>
      <footer className="measure row muted small">
        {!IS_LOCAL && (
          <>
            <a href="/docs">REST API</a>
            <a href="/graphiql">GraphQL</a>
          </>
        )}
        <a href="/app/assets/licenses.txt">Licences</a>
      </footer>
    </>
  );
}
