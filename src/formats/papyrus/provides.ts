// What the command line may import of this format.
export { parameterTypesOf } from './run/plan.ts';
export { jsonOfText } from './typed-text.ts';
