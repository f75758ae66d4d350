import { Document, NodeIO, type Accessor, type GLTF, type Node } from '@gltf-transform/core'
import { BoxGeometry, type BufferGeometry } from 'three'

const QUARTER = Math.SQRT1_2

/**
 * A chest that stands on the origin, with a clip of each kind: "Open" turns its lid, "Wave" bends a flag by
 * its skin, and "Swell" grows a gem by a morph target. Each lasts a second.
 */
export async function animatedChest(): Promise<Uint8Array> {
  const document = new Document()
  const buffer = document.createBuffer()
  const numbers = (
    type: GLTF.AccessorType,
    values: ArrayLike<number>,
    Kind: typeof Float32Array | typeof Uint16Array = Float32Array,
  ): Accessor => document.createAccessor().setType(type).setArray(new Kind(values)).setBuffer(buffer)

  function solid(name: string, { attributes, index }: BufferGeometry, colour: [number, number, number]) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', numbers('VEC3', attributes.position.array))
      .setAttribute('NORMAL', numbers('VEC3', attributes.normal.array))
      .setIndices(numbers('SCALAR', index?.array ?? [], Uint16Array))
      .setMaterial(
        document
          .createMaterial(name)
          .setBaseColorFactor([...colour, 1])
          .setMetallicFactor(0),
      )
    const node = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive))
    return { node, primitive, positions: [...attributes.position.array] }
  }

  function clip(name: string, node: Node, path: GLTF.AnimationChannelTargetPath, output: Accessor): void {
    const count = output.getCount()
    const times = Array.from({ length: count }, (_, key) => key / (count - 1))
    const sampler = document.createAnimationSampler().setInput(numbers('SCALAR', times)).setOutput(output)
    const channel = document
      .createAnimationChannel()
      .setTargetNode(node)
      .setTargetPath(path)
      .setSampler(sampler)
    document.createAnimation(name).addSampler(sampler).addChannel(channel)
  }

  const body = solid('Body', new BoxGeometry(1, 0.5, 0.6).translate(0, 0.25, 0), [0.3, 0.15, 0.05])
  const lid = solid('Lid', new BoxGeometry(1, 0.1, 0.6).translate(0, 0.05, 0.3), [0.8, 0, 0])
  body.node.addChild(lid.node.setTranslation([0, 0.5, -0.3]))
  clip('Open', lid.node, 'rotation', numbers('VEC4', [0, 0, 0, 1, -QUARTER, 0, 0, QUARTER]))

  const flag = solid('Flag', new BoxGeometry(0.1, 1, 0.1, 1, 4).translate(0.7, 0.5, 0), [0, 0.1, 0.8])
  const heights = flag.positions.filter((_, at) => at % 3 === 1)
  const tip = document.createNode('Tip').setTranslation([0, 0.5, 0])
  const foot = document.createNode('Foot').setTranslation([0.7, 0, 0]).addChild(tip)
  const binds = [0, -0.5].flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.7, y, 0, 1])
  flag.node.setSkin(
    document.createSkin().addJoint(foot).addJoint(tip).setInverseBindMatrices(numbers('MAT4', binds)),
  )
  flag.primitive
    .setAttribute(
      'JOINTS_0',
      numbers(
        'VEC4',
        heights.flatMap(() => [0, 1, 0, 0]),
        Uint16Array,
      ),
    )
    .setAttribute(
      'WEIGHTS_0',
      numbers(
        'VEC4',
        heights.flatMap((y) => [1 - y, y, 0, 0]),
      ),
    )
  clip('Wave', tip, 'rotation', numbers('VEC4', [0, 0, 0, 1, 0, 0, -QUARTER, QUARTER, 0, 0, 0, 1]))

  const gem = solid('Gem', new BoxGeometry(0.2, 0.2, 0.2), [0, 0.7, 0.1])
  gem.node.setTranslation([-0.8, 0.2, 0])
  gem.primitive.addTarget(
    document.createPrimitiveTarget().setAttribute('POSITION', numbers('VEC3', gem.positions)),
  )
  clip('Swell', gem.node, 'weights', numbers('SCALAR', [0, 1]))

  document.createScene().addChild(body.node).addChild(flag.node).addChild(foot).addChild(gem.node)
  return new NodeIO().writeBinary(document)
}
