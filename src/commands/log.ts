import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'log', flags: {}, run: () => Promise.resolve(2) });
