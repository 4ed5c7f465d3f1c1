import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'protect', flags: {}, run: () => Promise.resolve(2) });
