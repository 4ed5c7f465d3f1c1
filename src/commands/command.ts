import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { InputError, messageOf } from '../errors.js';

export interface Flag {
  /** The name of its value in the help. A flag without one is a switch. */
  value?: string;
  multiple?: true;
  help: string;
}

export type Values<Flags> = {
  [Name in keyof Flags]?: Flags[Name] extends { multiple: true }
    ? string[]
    : Flags[Name] extends { value: string }
      ? string
      : boolean;
};

interface Definition<Flags> {
  /** What follows `sayso`: `audit LOG...` */
  usage: string;
  flags: Flags;
  /** Resolves to the exit status. */
  run: (flags: Values<Flags>, operands: string[]) => Promise<number>;
}

export type Command = (args: string[]) => Promise<number>;

export function defineCommand<const Flags extends Record<string, Flag>>({
  usage,
  flags,
  run,
}: Definition<Flags>): Command {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value, multiple = false }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple } as const,
    ]),
  );
  const parse = (args: string[]) => {
    try {
      return parseArgs({ args, options, allowPositionals: usage.includes(' ') });
    } catch (error) {
      throw new InputError(`${messageOf(error).split('. ')[0]}.`, `See \`sayso ${usage.split(' ')[0]} --help\`.`);
    }
  };
  return async (args) => {
    if (args.includes('--help') || args.includes('-h')) {
      print(help(usage, flags));
      return 0;
    }
    const { values, positionals } = parse(args);
    return run(values as Values<Flags>, positionals);
  };
}

function help(usage: string, flags: Record<string, Flag>): string {
  const rows = Object.entries(flags).map(
    ([name, flag]) => `  ${`--${name} ${flag.value ?? ''}`.padEnd(22)} ${flag.help}`,
  );
  return [`Usage: sayso ${usage} [flags]`, '', ...rows].join('\n');
}

/** Results go to standard output. */
export const print = (text: string): void => void process.stdout.write(`${text}\n`);

/** Progress goes to standard error. */
export const progress = (message: string): void => void process.stderr.write(`${message}\n`);

/** Reads a file that the user named after `flag`. */
export function readText(path: string, flag: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`${path} could not be read: ${messageOf(error)}.`, `Give ${flag} a file saved as UTF-8.`);
  }
}
