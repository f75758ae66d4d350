import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { importOptionsOf } from '../../../../core/level/schema/level.ts'
import { Button } from '../../../ui/button.tsx'
import { bringIntoProject } from '../../backend/assets.ts'
import { fileNameOf, filterFor } from '../../backend/file-kinds.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { withImportOptions } from './asset-edits.ts'

const stemOf = (path: string): string =>
  fileNameOf(path)
    .replace(/\.[^.]*$/, '')
    .toLowerCase()

/** One picked file is this texture. Of several, each goes to the missing texture of its own name. */
async function locateTexture(editor: Editor, source: string, name: string, missing: string[]): Promise<void> {
  const paths = await pickFiles({ title: 'Locate textures', filters: [filterFor('image')], multiple: true })
  const found = await Promise.all(paths.map((path) => bringIntoProject(editor.project.id, path)))
  const pairs: (readonly [string, string])[] =
    found.length === 1
      ? [[name, found[0]]]
      : missing.flatMap((each) =>
          found.filter((path) => stemOf(path) === stemOf(each)).map((path) => [each, path] as const),
        )
  if (pairs.length === 0) return
  editor.edit(`Locate textures of ${fileNameOf(source)}`, (level) => {
    const options = importOptionsOf(level, source)
    const textures = { ...options.textures, ...Object.fromEntries(pairs) }
    return withImportOptions(level, [source], { ...options, textures })
  })
}

interface Props {
  source: string
  missing: string[]
  most?: number
}

/** A row for each missing texture, with the button that locates it. */
export function TextureRows({ source, missing, most = Infinity }: Props): ReactNode {
  const editor = useEditor()
  if (missing.length === 0) return null
  return (
    <>
      <p className="form-note warning">
        {missing.length === 1
          ? 'A texture is missing.'
          : `${missing.length} textures are missing. Pick several files to locate each by its name.`}
      </p>
      {missing.slice(0, most).map((name) => (
        <div key={name} className="row asset-texture">
          <TriangleAlert className="warning" />
          <span className="grow clip" title={name}>
            {fileNameOf(name)}
          </span>
          <Button
            aria-label={`Locate ${name}`}
            onClick={() => void locateTexture(editor, source, name, missing).catch(editor.reportError)}
          >
            Locate…
          </Button>
        </div>
      ))}
      {missing.length > most && <p className="form-note">The rest are in the import settings.</p>}
    </>
  )
}
