const tests = '\\.test\\.tsx?$|/testing/'

/** Each folder may import only those before it. */
function inOrder(root, folders) {
  return folders.slice(0, -1).map((folder, index) => ({
    name: `${root}-${folder}-looks-down`,
    from: { path: `^${root}/${folder}/` },
    to: { path: `^${root}/(${folders.slice(index + 1).join('|')})/` },
  }))
}

const rules = [
  ...inOrder('core', ['geometry', 'collision', 'level', 'play', 'playtest', 'check', 'plan', 'package']),
  ...inOrder('main', [
    'files',
    'import',
    'project',
    'check',
    'export',
    'jobs',
    'api',
    '(electron|browser|cli)',
  ]),
  ...inOrder('renderer', ['ui', 'scene', 'player', 'editor']),
  ...inOrder('renderer/editor', ['backend', 'document', 'workbench', 'viewport', 'features']),
  {
    name: 'features-do-not-meet',
    from: { path: '^renderer/editor/features/([^/]+)/' },
    to: { path: '^renderer/editor/features/', pathNot: '^renderer/editor/features/$1/' },
  },
  {
    name: 'ui-knows-no-level',
    from: { path: '^renderer/ui/' },
    to: { path: '^core/', pathNot: '^core/(geometry/|level/input-error)' },
  },
  {
    name: 'core-stands-alone',
    from: { path: '^core/' },
    to: { path: '^(main|preload|renderer)/|node_modules/(three|react)' },
  },
  {
    name: 'no-node-outside-main',
    from: { path: '^(core|renderer|preload)/' },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'collision-has-no-dependencies',
    from: { path: '^core/(geometry|collision)/' },
    to: { path: 'node_modules' },
  },
  {
    name: 'electron-stays-in-its-shell',
    from: { pathNot: '^(main/electron|preload)/' },
    to: { path: 'node_modules/electron/' },
  },
  { name: 'main-knows-no-page', from: { path: '^main/' }, to: { path: '^renderer/' } },
  {
    name: 'renderer-takes-only-types',
    from: { path: '^renderer/' },
    to: { path: '^(main|preload)/', dependencyTypesNot: ['type-only'] },
  },
  { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } } },
]

module.exports = {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    exclude: tests,
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
}
