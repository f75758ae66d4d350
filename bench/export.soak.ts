import { spawnSync, type SpawnSyncReturns } from 'node:child_process'
import { rmSync } from 'node:fs'
import { basename } from 'node:path'
import { splitGlb } from '../main/export/model/glb-file.ts'
import { modelOf, realLevels, SAMPLE_FILES } from '../main/export/testing/projects.ts'
import { assimpBounds, boundsIn, hasAssimp, readGltf } from '../main/export/testing/readers.ts'
import { validateModel } from '../main/export/validate-model.ts'
import { scratchFolder } from '../main/files/testing/folders.ts'
import { loadLevel } from '../main/project/load-level.ts'

// Gives the level.glb of each sample and real level to the glTF validator, to assimp and to Godot 3.
// It needs `assimp`, `godot3` and `xvfb-run`. Usage: npx tsx bench/export.soak.ts [PATTERN]
const pattern = new RegExp(process.argv[2] ?? '')
/** assimp works in single precision. */
const MOST_BOUNDS_ERROR = 1e-5

const COUNT_MESHES = `extends SceneTree
func count(node):
	var found = 1 if node is MeshInstance and node.mesh else 0
	for child in node.get_children():
		found += count(child)
	return found
func _init():
	var scene = load("res://level.glb")
	print("meshes ", count(scene.instance()) if scene else 0)
	quit()
`

function meshesInGodot(glb: Uint8Array): number {
  const cwd = scratchFolder({
    'level.glb': glb,
    'project.godot': 'config_version=4\n',
    'count.gd': COUNT_MESHES,
  })
  const godot = (...words: string[]): SpawnSyncReturns<string> =>
    spawnSync('xvfb-run', ['-a', 'godot3', '--video-driver', 'GLES2', ...words], {
      cwd,
      encoding: 'utf8',
      timeout: 300_000,
    })
  godot('-e', '-q')
  const count = Number(/meshes (\d+)/.exec(godot('-s', 'count.gd').stdout)?.[1])
  rmSync(cwd, { recursive: true })
  return count
}

if (!hasAssimp) throw new Error('assimp is not installed.')
const samples = await Promise.all(
  SAMPLE_FILES.map(async (file) => ({ name: basename(file), ...(await loadLevel(file)) })),
)
for (const project of [...samples, ...realLevels()].filter(({ name }) => pattern.test(name))) {
  const { glb } = await modelOf(project)
  const { errors, warnings } = await validateModel(glb)
  const [ours, theirs] = [boundsIn(await readGltf(glb)), assimpBounds(glb)]
  const error =
    Math.max(...ours.map((value, at) => Math.abs(value - theirs[at]))) / Math.max(...ours.map(Math.abs))
  const meshes = (splitGlb(glb).json.nodes ?? []).filter(({ mesh }) => mesh !== undefined).length
  const imported = meshesInGodot(glb)
  const isSound = errors.length === 0 && error < MOST_BOUNDS_ERROR && imported === meshes
  if (!isSound) process.exitCode = 1
  console.log(
    `${isSound ? 'ok    ' : 'FAILED'} ${project.name}: ${errors.length} errors, ${warnings.length} warnings, bounds differ by ${error.toExponential(0)}, Godot has ${imported} of ${meshes} meshes`,
    ...errors,
  )
}
