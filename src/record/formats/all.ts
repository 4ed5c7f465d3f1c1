import { aider } from './aider.js';
import { atif } from './atif.js';
import { attached } from './attached.js';
import { chat } from './chat.js';
import { claudeCode } from './claude-code.js';
import { claudeStream } from './claude-stream.js';
import { cline } from './cline.js';
import { codexExec } from './codex-exec.js';
import { codexRollout } from './codex-rollout.js';
import { copilotCli } from './copilot-cli.js';
import { copilotCloud } from './copilot-cloud.js';
import { cursorStream } from './cursor-stream.js';
import { cursorTranscript } from './cursor-transcript.js';
import type { Format } from './format.js';
import { geminiCli } from './gemini-cli.js';
import { geminiStream } from './gemini-stream.js';
import { miniSweAgent } from './mini-swe-agent.js';
import { openCode } from './opencode.js';
import { openHandsV0 } from './openhands-v0.js';
import { openHandsV1 } from './openhands-v1.js';
import { qwenCode } from './qwen-code.js';
import { sweAgent } from './swe-agent.js';

/** The first that recognises a record reads the log, so the more particular come first. */
export const FORMATS: Format[] = [
  attached,
  qwenCode,
  claudeCode,
  cursorStream,
  claudeStream,
  cursorTranscript,
  codexRollout,
  codexExec,
  geminiCli,
  geminiStream,
  copilotCli,
  copilotCloud,
  openCode,
  aider,
  atif,
  openHandsV0,
  openHandsV1,
  sweAgent,
  miniSweAgent,
  cline,
  chat,
];
