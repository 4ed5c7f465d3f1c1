import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'contract', flags: {}, run: () => Promise.resolve(2) });
