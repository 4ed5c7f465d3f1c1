import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'attach', flags: {}, run: () => Promise.resolve(2) });
