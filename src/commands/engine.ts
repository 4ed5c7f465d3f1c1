// Tunes V8 for a command that uses hundreds of patterns a few times each. Load it before the command.

// Once a flag is set, Node compiles its own modules anew, so those that a review needs come first.
import 'node:child_process';
import 'node:crypto';
import 'node:stream/consumers';
import 'node:zlib';
import { setFlagsFromString } from 'node:v8';

// A pattern is otherwise compiled twice: to bytecode for its first use, and to machine code for its second.
setFlagsFromString('--regexp-tier-up-ticks=0');
