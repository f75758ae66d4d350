import type { Material } from '../../../../core/level/schema/material.ts'

const NORMAL = /^(normal(gl|map)?|norm?|nrm|n)$/
const ROUGHNESS = /^(rough(ness)?|rgh|orm|arm|r)$/
const COLOUR = /^((base)?colou?r|col|albedo|diff(use)?)$/
const OTHER =
  /^(ao|(ambient)?occlusion|disp(lacement)?|height|bump|metal(ness|lic)?|(normal)?dx|gloss|spec(ular)?)$/

/** Tells a texture from its maps by their names, such as `wall_diff_2k.jpg` and `Wall_NormalGL.png`. */
export function materialFromImages(paths: string[]): Material {
  if (paths.length === 1) return { texture: paths[0], align: 'world' }
  const says = (path: string, word: RegExp): boolean =>
    path
      .replace(/^.*\/|\.[^.]*$/g, '')
      .toLowerCase()
      .split(/[^a-z]+/)
      .slice(1)
      .some((part) => word.test(part))
  const maps = paths.filter((path) => !says(path, COLOUR))
  const normalMap = maps.find((path) => says(path, NORMAL) && !says(path, /^dx$/))
  const roughnessMap = maps.find((path) => !says(path, NORMAL) && says(path, ROUGHNESS))
  const texture =
    paths.find((path) => says(path, COLOUR)) ??
    paths.find((path) => ![NORMAL, ROUGHNESS, OTHER].some((word) => says(path, word)))
  return {
    ...(texture && { texture }),
    ...(normalMap && { normalMap }),
    ...(roughnessMap && { roughnessMap }),
    align: 'world',
  }
}
