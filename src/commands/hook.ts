import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'hook', flags: {}, run: () => Promise.resolve(2) });
