export { documentChildren, listDocuments, solve, solveMany, solveSetters } from '../config-set/solve.ts';
