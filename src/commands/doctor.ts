import { defineCommand } from './command.js';

export const command = defineCommand({ usage: 'doctor', flags: {}, run: () => Promise.resolve(2) });
