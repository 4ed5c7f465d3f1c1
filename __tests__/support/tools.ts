import { createRequire } from 'node:module';
import { root } from './cli.js';

/** Where `.ci/install-tools` puts what only the system tests need. */
export const toolsDir = `${root}.tools`;

export const requireTool = createRequire(`${toolsDir}/package.json`);
