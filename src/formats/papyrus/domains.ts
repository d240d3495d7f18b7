import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { isPluginScript } from '../jcontainers/provides.ts';
import { gameLineOf } from './game-types.ts';
import { scriptNamed } from './source.ts';
import type { Word } from './syntax/tree.ts';

const DOMAINS_FOLDER = 'SKSE/Plugins/JCData/Domains';

const domainFolders = perSet(
  ({ tree }) => new Set(tree.under(DOMAINS_FOLDER).map(({ path }) => path.split('/')[4]!.toLowerCase())),
);

/**
 * The import that gives a function such as `JMap_setInt`. A domain's folder is empty and its script is generated, so the
 * source often has neither: then it is the import that is nothing else.
 */
export function domainAmong(set: ConfigSet, imports: readonly Word[], functionKey: string): Word | undefined {
  const known = imports.find(
    ({ key }) => domainFolders(set).has(key) || scriptNamed(set, key)?.states.get('')!.has(functionKey),
  );
  const others = imports.filter(
    ({ key }) => !isPluginScript(key) && gameLineOf(key).length === 0 && !scriptNamed(set, key),
  );
  return known ?? others.find(({ key }) => /dom|jc/.test(key)) ?? others[0];
}
