import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'repair', flags: {}, run: () => Promise.resolve(2) });
