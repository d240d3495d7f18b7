// What the command line and other formats may import of this one.
export { evaluateVariables } from './answers/evaluate.ts';
export { simulate } from './answers/simulate.ts';
export { EVENTS } from './events.ts';
