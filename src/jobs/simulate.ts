export { listEventsInUse, listPresets } from '../config-set/preset-list.ts';
export { simulate } from '../config-set/simulate.ts';
