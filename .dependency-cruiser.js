const base = ['diagnostics', 'json', 'forms', 'files'];
const formats = ['daf', 'jcontainers', 'plugins', 'subgraphs'];
const engine = [...base, ...formats, 'config-set', 'conflicts'];
const services = [...engine, 'jobs', 'registry'];

/** What each folder of src may import, as docs/architecture.md draws it. */
const mayImport = {
  diagnostics: [],
  json: ['diagnostics'],
  forms: ['diagnostics'],
  files: ['diagnostics'],
  ...Object.fromEntries(formats.map((format) => [format, base])),
  'config-set': [...base, ...formats],
  conflicts: [...base, ...formats, 'config-set'],
  jobs: engine,
  registry: [...engine, 'jobs', 'generated'],
  api: services,
  routes: [...services, 'api'],
  graphql: [...services, 'api'],
  cli: [...services, 'api'],
};

const pure = ['diagnostics', 'json', 'forms', ...formats, 'config-set', 'conflicts'];

export default {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) => ({
      name: `${folder}-imports-one-way`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
    })),
    {
      name: 'only-the-registry-sees-prisma',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(registry|server/database|generated)/' },
      to: { path: '^src/generated/|node_modules/(@prisma|pg)/' },
    },
    {
      name: 'rules-do-no-io',
      severity: 'error',
      from: { path: `^src/(${pure.join('|')})/` },
      to: { dependencyTypes: ['core'], path: '^(node:)?(fs|net|https?|child_process|worker_threads)(/|$)' },
    },
    {
      name: 'no-cycles-at-run-time',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/generated/' },
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules|^src/generated/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
