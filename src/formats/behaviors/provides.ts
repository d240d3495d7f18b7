// What other formats may import of this one.
export { resolveIn } from './layout.ts';
export { reach } from './projects.ts';
