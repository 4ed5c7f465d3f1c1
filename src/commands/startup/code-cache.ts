// A quarter of a typical review is V8 compiling sayso itself. Node's own cache is not in Node 20, and leaves out the
// functions that are compiled as they are first called, which are most of the cost.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { dirname, resolve, sep } from 'node:path';
import { Script } from 'node:vm';
import { deserialize, serialize } from 'node:v8';

const FOLDER = resolve(import.meta.dirname) + sep;

/** By the name of each chunk of the bundle, which holds a hash of its text. */
type Compiled = Map<string, Buffer>;

/** Loads the bundle's further chunks with what V8 compiled in earlier runs, and keeps what it compiles in this one. */
export function cacheCompiledCode(file: string): void {
  const compiled = attempt(() => deserialize(readFileSync(file)) as Compiled) ?? new Map<string, Buffer>();
  const scripts = new Map<string, Script>();
  const require = createRequire(`${FOLDER}cli.js`);
  const run = (module: { exports: unknown }, source: string, filename: string) => {
    const name = filename.slice(FOLDER.length);
    const script = new Script(Module.wrap(source), { filename, cachedData: compiled.get(name) });
    scripts.set(name, script);
    (script.runInThisContext() as (...scope: unknown[]) => void)(module.exports, load, module, filename, FOLDER);
    return module as Module;
  };
  // Chunks name each other exactly, and Node's search for each takes as long as running it.
  const load = (id: string): unknown => {
    if (!id.startsWith('./')) return require(id);
    const filename = FOLDER + id.slice(2);
    return (require.cache[filename] ??= run(
      { exports: {}, loaded: true } as Module,
      readFileSync(filename, 'utf8'),
      filename,
    )).exports;
  };
  Object.assign(Module.prototype, {
    _compile(this: Module, source: string, filename: string) {
      run(this, source, filename);
    },
  });
  process.once('exit', () => {
    const isComplete = [...scripts.values()].every(({ cachedDataRejected }) => cachedDataRejected === false);
    if (!isComplete) attempt(() => save(file, compiled, scripts));
  });
}

function save(file: string, earlier: Compiled, scripts: Map<string, Script>): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const compiled = new Map([...earlier].filter(([name]) => existsSync(FOLDER + name)));
  for (const [name, script] of scripts) compiled.set(name, script.createCachedData());
  // Runs side by side must never read half a file.
  writeFileSync(`${file}.${process.pid}`, serialize(compiled));
  renameSync(`${file}.${process.pid}`, file);
}

/** A cache that cannot be read or written only costs time. */
function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
