import { defineRules } from '../../../core/diagnostics/rule.ts';

export const SUBGRAPH_RULES = defineRules({
  'subgraph-link-broken': {
    severity: 'error',
    effect: 'ignored',
    summary: 'An additive or template race points to a form that does not exist, is deleted or is not a race.',
    fix: 'Choose the race again on the Subgraph Data tab.',
  },
  'subgraph-link-circle': {
    severity: 'error',
    effect: 'ignored',
    summary: 'Additive or template races point to one another in a circle.',
    fix: 'Point one of them to the race that has the entries, or clear its link.',
  },
  'subgraph-edits-master-race': {
    severity: 'warning',
    summary:
      "The plugin overrides the subgraph data of a master's race. Of the plugins that do so, only the last counts.",
    fix: 'Put new entries in a new race, and make it additive to this one.',
  },
  'subgraph-overrides-master-race': {
    severity: 'info',
    summary:
      'The plugin overrides a race that has subgraph data. Without the master, it is not known if that data changed.',
    fix: 'Check it together with the master. If you added entries, move them to a new race that is additive to this one.',
  },
  'subgraph-duplicate-entry': {
    severity: 'warning',
    summary: 'Two entries have the same role, perspective and keywords, so one is needless or they always tie.',
    fix: 'Remove one of them, or give it a keyword that tells them apart.',
  },
  'subgraph-first-person': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A first-person entry is on a race whose entries no playable race uses.',
    fix: 'Set the perspective to 3rd person.',
  },
  'subgraph-template-mismatch': {
    severity: 'warning',
    summary: "A race's skeleton or behaviour graph differs from its template's, for which the animations were made.",
    fix: "Set it to the template's on the Body Data tab.",
  },
  'subgraph-unknown-behavior': {
    severity: 'warning',
    summary: 'An entry uses a behaviour graph that its base race does not, which the game does not support.',
    fix: "Use one of the behaviour graphs of the base race's entries.",
  },
  'subgraph-animation-data-missing': {
    severity: 'warning',
    summary: 'The plugin has new entries, but its mod ships nothing under Meshes/AnimTextData.',
    fix: 'Run CreationKit.exe with -GenerateAnimInfo, and ship the Meshes/AnimTextData folder that it makes.',
  },
  'subgraph-keyword-broken': {
    severity: 'warning',
    summary: 'An entry needs a keyword that does not exist, is deleted or is not a keyword.',
    fix: 'Choose the keyword again, or remove it from the entry.',
  },
  'subgraph-entries-behind-template': {
    severity: 'info',
    summary: "A race has both a template and entries of its own. Loadstone takes it to use only the template's.",
    fix: 'Clear the template, or move the entries into a race that is additive to this one.',
  },
});
