export { describeForm, listPlugins, searchForms } from '../config-set/forms.ts';
export { exportSubgraphs, listRaces, listSubgraphEntries, resolveSubgraph } from '../config-set/subgraphs.ts';
