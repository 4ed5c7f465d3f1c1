import { setFlagsFromString } from 'node:v8';

/** V8's optimiser would otherwise work on the grammars for seconds, and hold up the exit. */
export function withoutWasmOptimiser(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
}
