export { solve, solveMany, solveSetters } from '../config-set/solve.ts';
