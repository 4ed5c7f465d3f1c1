import { withoutWasmOptimiser } from './change/syntax/wasm-flags.js';

// The toolkit compiles its HTTP parser as it loads.
withoutWasmOptimiser();

// Should the work ever be dropped unfinished, that must not read as a pass.
const unfinished = () => (process.exitCode = 2);
process.once('beforeExit', unfinished);
void import('./github/action/main.js')
  .then(({ runAction }) => runAction())
  .then(() => process.off('beforeExit', unfinished));
