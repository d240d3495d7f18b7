export { listEventsInUse, listPresets } from '../formats/daf/answers/preset-list.ts';
export { simulate } from '../formats/daf/answers/simulate.ts';
