import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'replay', flags: {}, run: () => Promise.resolve(2) });
