import { perSet } from '../../core/config-set.ts';
import { pluginCatalogOf, racesIn } from '../plugins/provides.ts';
import { RaceBook } from './race-book.ts';

/** The Fallout 4 races of the plugins at hand. */
export const raceBookOf = perSet((set) => new RaceBook(pluginCatalogOf(set).plugins.flatMap(racesIn)));
