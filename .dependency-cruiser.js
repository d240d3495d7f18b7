/** The folders of src, as docs/architecture.md lists them. Each may import only those of earlier rows. */
const layers = [
  ['core'],
  ['analysis'],
  ['formats'],
  ['jobs'],
  ['registry'],
  ['api'],
  ['routes', 'graphql', 'cli'],
  ['server'],
  ['local'],
];

const oneWay = layers.flatMap((folders, row) =>
  folders.map((folder) => ({
    name: `${folder}-imports-one-way`,
    from: { path: `^src/${folder}/` },
    to: { path: '^src/', pathNot: `^src/(${[folder, 'generated', ...layers.slice(0, row).flat()].join('|')})/` },
  })),
);

const rules = [
  ...oneWay,
  {
    name: 'a-format-sees-only-what-another-provides',
    from: { path: '^src/formats/([^/]+)/' },
    to: { path: '^src/formats/', pathNot: ['^src/formats/$1/', '^src/formats/[^/]+/provides\\.ts$'] },
  },
  {
    name: 'no-door-names-the-insides-of-a-format',
    from: { path: '^src/', pathNot: '^src/formats/' },
    to: { path: '^src/formats/[^/]+/', pathNot: '/provides\\.ts$', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'only-the-registry-sees-prisma',
    from: { path: '^src/', pathNot: '^src/(registry|server/database|generated)/' },
    to: { path: '^src/generated/|node_modules/(@prisma|pg)/' },
  },
  {
    name: 'rules-do-no-io',
    from: { path: '^src/(core|analysis|formats)/', pathNot: '^src/core/files/' },
    to: { dependencyTypes: ['core'], path: '^(node:)?(fs|net|https?|child_process|worker_threads)(/|$)' },
  },
  { name: 'no-circles', from: { path: '^src/', pathNot: '^src/generated/' }, to: { circular: true } },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules|^src/generated/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
