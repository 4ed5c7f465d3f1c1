import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'test', flags: {}, run: () => Promise.resolve(2) });
