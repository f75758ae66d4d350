declare module 'assimpjs' {
  interface FileList {
    AddFile(name: string, content: Uint8Array): void
    delete(): void
  }

  interface Result {
    IsSuccess(): boolean
    GetFile(index: number): { GetContent(): Uint8Array; delete(): void }
    delete(): void
  }

  export interface Assimp {
    FileList: new () => FileList
    ConvertFileList(files: FileList, format: 'glb2'): Result
  }

  export default function load(settings: { print(): void; printErr(): void }): Promise<Assimp>
}
