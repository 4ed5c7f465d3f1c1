import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'init', flags: {}, run: () => Promise.resolve(2) });
