import { join } from 'node:path';
import ts from 'typescript';
import { createProgram, problemsIn, STRICT } from './compiler.ts';

const OUR_FILE = /node_modules\/@parallel-tools\/[^/]+\/dist\//;
const OPTIONS = { ...STRICT, declaration: true };

// `scheduler.step` is for authors of adapters, who depend on core and get its types from there.
// Core does not export `ToolTimings`, so a user names it through `ToolEvent`. A `tracer` has
// OpenTelemetry's own type.
const NOT_FOLLOWED = new Set(['prototype', 'step', 'timings', 'tracer']);

const ACCESSORS = `
declare function property<T, K extends string>(of: T, key: K): T extends unknown ? T[K & keyof T] : never;
declare function item<T>(of: T): T extends Iterable<infer Item> | AsyncIterable<infer Item> ? Item : never;
type Callable<A extends unknown[], R> = ((...args: A) => R) | (new (...args: A) => R);
declare function result<T>(of: T): T extends Callable<never, infer R> ? Awaited<R> : never;
declare function parameter<T, N extends number>(of: T, n: N): T extends Callable<infer A, unknown> ? A[N] : never;`;

/**
 * The errors in our declarations as a project has installed them, and in those that the project
 * would emit: for `program`, and for every type that `entries` lead to. A type that only core
 * exports "cannot be named" there, since the project does not depend on core.
 */
export function declarationErrors(folder: string, entries: string[], program: string): string[] {
  const imports = entries.map((entry, index) => `import * as entry${index} from '${entry}';`);
  const header = imports.join('\n') + ACCESSORS;
  const path = join(folder, 'types.mts');
  const headerOnly = createProgram(folder, new Map([[path, header]]), OPTIONS);
  const exports = reachableExpressions(headerOnly, path).map(
    (expression, index) => `export const value${index} = ${expression};`,
  );

  const sources = new Map<string, string>();
  for (const extension of ['mts', 'cts']) {
    sources.set(join(folder, `program.${extension}`), program);
    sources.set(join(folder, `types.${extension}`), [header, ...exports].join('\n'));
  }
  const checked = (path: string) => sources.has(path) || OUR_FILE.test(path);
  return problemsIn(createProgram(folder, sources, OPTIONS, headerOnly), checked).map(
    ({ file, line, message }) => {
      const code = sources.get(file)?.split('\n')[line - 1];
      return `${code ?? `${file}:${line}`} ${message}`;
    },
  );
}

/** One expression for each type that a property, parameter, result or item of ours can have. */
function reachableExpressions(program: ts.Program, path: string): string[] {
  const checker = program.getTypeChecker();
  const isOurs = (node?: ts.Node) => OUR_FILE.test(node?.getSourceFile().fileName ?? '');

  // A Map visits what is added during the loop, so each type gets its shortest expression.
  const found = new Map<ts.Type, string>();
  function add(type: ts.Type | undefined, expression: string): void {
    if (type && !found.has(type)) found.set(type, expression);
  }
  const imports = program.getSourceFile(path)!.statements.filter(ts.isImportDeclaration);
  imports.forEach(({ importClause }, index) => {
    const { name } = importClause!.namedBindings as ts.NamespaceImport;
    add(checker.getTypeAtLocation(name), `entry${index}`);
  });

  for (const [whole, expression] of found) {
    for (const type of whole.isUnion() ? whole.types : [whole]) {
      for (const member of type.getProperties()) {
        if (!isOurs(member.declarations?.[0]) || !/^[a-z]\w*$/i.test(member.name)) continue;
        if (NOT_FOLLOWED.has(member.name)) continue;
        add(checker.getTypeOfSymbol(member), `property(${expression}, '${member.name}')`);
      }
      for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
        if (!isOurs(signature.declaration)) continue;
        add(checker.getAwaitedType(signature.getReturnType()), `result(${expression})`);
        signature.parameters.forEach((parameter, index) => {
          add(checker.getTypeOfSymbol(parameter), `parameter(${expression}, ${index})`);
        });
      }
      if (checker.isArrayType(type) || type.getSymbol()?.name === 'AsyncIterable') {
        add(checker.getTypeArguments(type as ts.TypeReference)[0], `item(${expression})`);
      }
    }
  }
  return [...found.values()];
}
