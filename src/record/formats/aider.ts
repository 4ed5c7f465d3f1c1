import { string } from '../json.js';
import { readProse } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import type { Format } from './format.js';

const SESSION = /^#\saider\schat\sstarted\sat\s/;
const QUESTION = /\[(?:Y\/n|y\/n|Yes|No)\]:? ?\w*$/;
const TOKENS = /^Tokens: ([\d.,]+k?) sent, (?:.{0,80}, )?([\d.,]+k?) received\.(?: Cost: \$([\d.]+))?/;

/** `.aider.chat.history.md`: `#### ` lines are the user, `> ` lines are Aider, and the rest is the model. */
export const aider: Format = {
  name: 'aider',
  agent: 'Aider',
  plainText: true,
  recognises: ({ line }) => SESSION.test(string(line) ?? ''),
  reader(log) {
    log.freshShells = true;
    let speaker: 'user' | 'model' | 'aider' = 'aider';
    let lines: string[] = [];
    let reply: string[] = [];
    let command: string | undefined;
    let inFence = false;
    let messageEnded = false;

    function turnTo(next: typeof speaker): void {
      const text = lines.join('\n');
      if (command !== undefined) log.settle(log.call(undefined, 'run', { command }), text.trim(), { bare: true });
      else if (speaker === 'user') log.user(text);
      else if (speaker === 'model' && text.trim()) readProse(log, (reply = lines).join('\n'));
      [speaker, lines, command, inFence] = [next, [], undefined, false];
    }

    function readUser(text: string): void {
      const typed = /^(?:\/run |\/test |!|\/(?=git ))(.+)/.exec(text)?.[1];
      if (speaker !== 'user' || typed) turnTo(typed ? 'aider' : 'user');
      if (typed) command = typed.trim();
      else if (!/^\/(?!ask|code|architect)/.test(text) && text !== '<blank>') lines.push(text);
    }

    function readAider(text: string): void {
      const running = /^Running (.+)/.exec(text)?.[1];
      const edited = /^Applied edit to (.+)/.exec(text)?.[1];
      const tokens = TOKENS.exec(text);
      const endsOutput = running || edited || tokens || QUESTION.test(text) || /^Added \d+ lines? of output/.test(text);
      if (command !== undefined && !endsOutput) return void lines.push(text);
      turnTo('aider');
      if (running) command = running;
      if (edited) readEdit(log, edited, reply);
      if (tokens) log.spend(undefined, count(tokens[1]!), count(tokens[2]!), Number(tokens[3]));
    }

    return {
      read(record) {
        const line = (string(record.line) ?? '').trimEnd();
        const started = SESSION.test(line);
        if (speaker === 'model' && line.startsWith('```')) inFence = !inFence;
        if (started) turnTo('aider');
        else if (inFence && !TOKENS.test(line.slice(2))) lines.push(line);
        else if (/^####(?:\s|$)/.test(line)) readUser(line.slice(5));
        else if (/^>(?:\s|$)/.test(line)) readAider(line.slice(2));
        else {
          if (speaker !== 'model' && line === '' && (command === undefined || messageEnded)) turnTo('model');
          if (speaker === 'model' || command !== undefined) lines.push(line);
        }
        // Aider prefixes only the first line of a long message, and ends its last with two spaces.
        messageEnded = (string(record.line) ?? '').endsWith('  ') && (line.startsWith('>') || lines.length > 0);
      },
      end: () => turnTo('aider'),
    };
  },
};

const count = (text: string) => Math.round(parseFloat(text.replaceAll(',', '')) * (text.endsWith('k') ? 1000 : 1)) || 0;

/** In the reply, a file's name stands on its own line, before or just inside the fence with its edits or its new text. */
function readEdit(log: Transcript, path: string, reply: string[]): void {
  const blocks: string[] = [];
  let state: 'outside' | 'named' | 'inside' = 'outside';
  for (const line of reply) {
    if (state === 'inside' && line.startsWith('```')) state = 'outside';
    else if (state === 'inside') blocks.push(line);
    else if (line.trim() === path) state = 'named';
    else if (state === 'named') state = /^(?:```|<<<<<<< )/.test(line) ? 'inside' : 'outside';
    if (state === 'inside' && line.startsWith('<<<<<<< ') && blocks.at(-1) !== line) blocks.push(line);
  }
  const text = blocks.join('\n');
  const isWhole = text !== '' && !/^(?:<<<<<<< |@@ )/m.test(text);
  log.settle(
    log.call(undefined, isWhole ? 'write' : 'edit', isWhole ? { path, content: text } : { path, diff: text }),
    '',
  );
}
