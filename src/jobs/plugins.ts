export { describeForm, listPlugins, searchForms } from '../formats/plugins/answers.ts';
export { exportSubgraphs, listRaces, listSubgraphEntries, resolveSubgraph } from '../formats/subgraphs/answers.ts';
