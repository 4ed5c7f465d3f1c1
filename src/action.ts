import { runAction } from './github/action/main.js';

await runAction();
