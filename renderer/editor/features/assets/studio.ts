import { Box3, Mesh, MeshLambertMaterial, Scene, Vector3, WebGLRenderer, type Object3D } from 'three'
import { StudioLight } from '../../../scene/ambient.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { createRenderer } from '../../../scene/renderer.ts'
import { CameraRig } from '../../viewport/camera-rig.ts'
import { figureGeometry } from '../../viewport/level/geometries.ts'

export const FIGURE = { radius: 0.3, height: 1.8 }

const FIELD_OF_VIEW = 30
const CLEARANCE = 0.5

export interface Shot {
  yaw: number
  pitch: number
  /** Stands a figure beside the model, for scale. */
  withFigure?: boolean
}

let studio: { renderer: WebGLRenderer; scene: Scene; figure: Mesh } | undefined

function openStudio(): NonNullable<typeof studio> {
  const renderer = createRenderer({ alpha: true })
  const figure = new Mesh(figureGeometry(FIGURE), new MeshLambertMaterial({ color: COLOURS.spawn }))
  figure.rotation.y = Math.PI
  return { renderer, scene: new Scene().add(new StudioLight(), figure), figure }
}

/** Draws a model on a canvas, and gives the point on it, as shares of its size, just over the figure's head. */
export function photograph(
  model: Object3D,
  canvas: HTMLCanvasElement,
  { yaw, pitch, withFigure = false }: Shot,
): { x: number; y: number } {
  const { renderer, scene, figure } = (studio ??= openStudio())
  const box = new Box3().setFromObject(model)
  if (box.isEmpty()) box.set(new Vector3(), new Vector3())
  figure.visible = withFigure
  figure.position.set(box.max.x + CLEARANCE + FIGURE.radius, box.min.y, box.max.z)
  if (withFigure) box.expandByObject(figure)

  const rig = new CameraRig(() => undefined)
  rig.setLens(canvas.width / canvas.height, FIELD_OF_VIEW)
  rig.place(new Vector3(), yaw, pitch)
  rig.frame(box, 1e-4)
  // A coin and a canyon must both fall between these.
  Object.assign(rig.camera, { near: rig.distance / 20, far: rig.distance * 4 }).updateProjectionMatrix()

  renderer.setSize(canvas.width, canvas.height, false)
  renderer.render(scene.add(model), rig.camera)
  scene.remove(model)
  const head = figure.localToWorld(new Vector3(0, FIGURE.height, 0)).project(rig.camera)
  const context = canvas.getContext('2d')
  context?.clearRect(0, 0, canvas.width, canvas.height)
  context?.drawImage(renderer.domElement, 0, 0)
  return { x: (head.x + 1) / 2, y: (1 - head.y) / 2 }
}
