// Writes the declarations of the client and of the schemas that it uses, so that any module resolution reads them.
import { rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { root } from './install.mjs';

const libs = join(root, 'libs');

function writeClientTypes(outDir) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile);
  const options = {
    ...ts.parseJsonConfigFileContent({ ...config, files: [] }, ts.sys, root).options,
    ...{ noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: libs, outDir },
  };
  const program = ts.createProgram([join(libs, 'client/src/index.ts')], options);
  const files = new Map();
  const { diagnostics } = program.emit(undefined, (path, text, _bom, _onError, [{ fileName }]) =>
    files.set(path, withFilePaths(text, fileName, options)),
  );
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  rmSync(outDir, { recursive: true, force: true });
  for (const [path, text] of files) ts.sys.writeFile(path, text);
}

/** An importer knows neither this workspace's aliases nor paths without an extension. */
function withFilePaths(text, source, options) {
  return text.replace(/(?<=(?:from |import\()['"])(?:\.|@tutorgauge\/)[^'"]*/g, (name) => {
    const target = ts.resolveModuleName(name, source, options, ts.sys).resolvedModule.resolvedFileName;
    return `./${relative(dirname(source), target).replaceAll('\\', '/').replace(/\.ts$/, '.js')}`;
  });
}

writeClientTypes(join(root, 'dist/types'));
