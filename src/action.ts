import { runAction } from './github/action/main.js';

// Should the work ever be dropped unfinished, that must not read as a pass.
const unfinished = () => (process.exitCode = 2);
process.once('beforeExit', unfinished);
void runAction().then(() => process.off('beforeExit', unfinished));
