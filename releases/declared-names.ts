import ts from 'typescript'

const DEEPEST = 5

/** What a file exports or declares, down to members, arguments and results, as paths such as `Game.step(0).jump: true`. */
export function declaredNames(file: string): string[] {
  const program = ts.createProgram([file], {
    strict: true,
    types: [],
    lib: ['lib.es2023.d.ts'],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  })
  const checker = program.getTypeChecker()
  const source = program.getSourceFile(file)
  if (!source) throw new Error(`${file} cannot be read.`)

  const isBuiltIn = ({ symbol }: ts.Type): boolean =>
    symbol?.declarations?.some((node) => program.isSourceFileDefaultLibrary(node.getSourceFile())) ?? false
  const isPublic = ({ name, valueDeclaration: node }: ts.Symbol): boolean =>
    !/^(#|__)/.test(name) &&
    !(node && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier)

  function namesIn(type: ts.Type, path: string, within: ts.Type[]): string[] {
    const inside = (part: ts.Type, step: string): string[] => namesIn(part, path + step, [...within, type])
    if (type.isUnion()) return type.types.flatMap((part) => namesIn(part, path + tagOf(part), within))
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
      return [`${path}: ${checker.typeToString(type)}`]
    if (within.includes(type) || within.length >= DEEPEST) return []
    // A mapped type, such as Partial, is declared among the built-in ones but has our members.
    const isMapped = (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped
    if (checker.isTupleType(type) || (isBuiltIn(type) && !isMapped))
      return [
        path,
        ...checker.getTypeArguments(type as ts.TypeReference).flatMap((part) => inside(part, '[]')),
      ]
    return [
      ...type
        .getCallSignatures()
        .flatMap((signature) => [
          ...signature.parameters.flatMap((_, at) =>
            inside(signature.getTypeParameterAtPosition(at), `(${at})`),
          ),
          ...inside(signature.getReturnType(), '()'),
        ]),
      ...type
        .getProperties()
        .filter(isPublic)
        .flatMap((member) => inside(checker.getTypeOfSymbol(member), `.${member.name}`)),
    ]
  }

  /** Tells apart the cases of a union such as `Command`. */
  function tagOf(type: ts.Type): string {
    const tag = type.getProperty('type')
    return tag ? `<${checker.typeToString(checker.getTypeOfSymbol(tag)).replaceAll('"', '')}>` : ''
  }

  const module = checker.getSymbolAtLocation(source)
  const symbols = module
    ? checker.getExportsOfModule(module)
    : checker
        .getSymbolsInScope(source, ts.SymbolFlags.Value | ts.SymbolFlags.Type)
        .filter(({ declarations }) => declarations?.[0]?.getSourceFile() === source)
  return symbols.flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
    const isType = symbol.flags & ts.SymbolFlags.Type
    const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol)
    return namesIn(type, exported.name, [])
  })
}
