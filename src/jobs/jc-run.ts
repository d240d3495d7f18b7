export { runCalls } from '../config-set/jc-run.ts';
