import type { Material } from '../../../../core/level/schema/material.ts'
import { wordsOf } from '../../workbench/forms/binding.ts'

export function nameOf({ preset, texture, color }: Material = {}): string {
  if (texture) return texture.replace(/^.*\/|\.[^.]*$/g, '')
  return preset ? wordsOf(preset) : (color ?? 'Plain')
}
