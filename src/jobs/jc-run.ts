export { runCalls } from '../formats/jcontainers/answers/run.ts';
