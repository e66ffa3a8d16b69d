import ts from 'typescript';

/** The settings of a user's strict project. */
export const STRICT: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.NodeNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ['node'],
};

export interface Problem {
  file: string;
  /** From 1. */
  line: number;
  message: string;
}

/**
 * A program whose root files are given as text, by path. They need not exist on disk. An `earlier`
 * program with the same options lends it the other files, parsed.
 */
export function createProgram(
  folder: string,
  sources: Map<string, string>,
  options: ts.CompilerOptions,
  earlier?: ts.Program,
): ts.Program {
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile.bind(host);
  host.getSourceFile = (path, settings) =>
    (sources.has(path) ? undefined : earlier?.getSourceFile(path)) ?? parse(path, settings);
  // As `tsc` does. The frameworks' declarations are mostly comments.
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.getCurrentDirectory = () => folder;
  host.readFile = (path) => sources.get(path) ?? ts.sys.readFile(path);
  host.fileExists = (path) => sources.has(path) || ts.sys.fileExists(path);
  host.directoryExists = undefined;
  return ts.createProgram([...sources.keys()], options, host);
}

/** The errors of some files. Leaving the frameworks' own declarations out saves most of the time. */
export function problemsIn(program: ts.Program, includes: (path: string) => boolean): Problem[] {
  const files = program.getSourceFiles().filter((file) => includes(file.fileName));
  const diagnostics = [
    ...program.getOptionsDiagnostics(),
    ...program.getGlobalDiagnostics(),
    ...files.flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
      ...(program.getCompilerOptions().declaration ? program.getDeclarationDiagnostics(file) : []),
    ]),
  ];
  return diagnostics.map(({ file, start = 0, code, messageText }) => ({
    file: file?.fileName ?? 'tsconfig',
    line: (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1,
    message: `TS${code}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
  }));
}
