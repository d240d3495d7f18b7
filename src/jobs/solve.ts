export { documentChildren, listDocuments, solve, solveMany, solveSetters } from '../formats/jcontainers/answers/solve.ts';
