// Tunes V8 for a command that runs a lot of code once. Load it before the command.
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
import { withoutWasmOptimiser } from '../../change/syntax/wasm-flags.js';
import { cacheFolder } from '../../support/cache-folder.js';
import { cacheCompiledCode } from './code-cache.js';

// Once a flag is set, Node compiles its own modules anew, so those that a review needs come first.
// The bundler would drop them as bare imports.
const load = createRequire(resolve(import.meta.dirname, 'cli.js'));
for (const name of ['child_process', 'crypto', 'stream/consumers', 'timers/promises', 'zlib']) load(`node:${name}`);

// A pattern is otherwise compiled twice: to bytecode for its first use, and to machine code for its second.
setFlagsFromString('--regexp-tier-up-ticks=0');
// With the usual budget the optimiser's threads spend half as much CPU on a large log as the reading does, to no gain.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
// Compiled code is only good for the flags that it was compiled with, so this cannot wait for the first grammar.
withoutWasmOptimiser();

// CI starts afresh, or else restores folders that a pull request's code could have written.
if (!process.env.CI) cacheCompiledCode(join(cacheFolder('sayso-code'), String(cachedDataVersionTag())));
