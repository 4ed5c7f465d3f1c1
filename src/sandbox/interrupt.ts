const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const pending = new Set<() => void>();

/** Returns a function that runs `cleanUp` once. If the process is interrupted or exits first, it runs then. */
export function atLatestOnExit(cleanUp: () => void): () => void {
  const finish = () => {
    if (!pending.delete(finish)) return;
    if (pending.size === 0) listen('off');
    cleanUp();
  };
  if (pending.size === 0) listen('on');
  pending.add(finish);
  return finish;
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', finishAll);
  for (const signal of SIGNALS) process[method](signal, interrupted);
}

/** Newest first, so that a process is ended before its folder is removed. */
function finishAll(): void {
  for (const finish of [...pending].reverse()) finish();
}

function interrupted(signal: NodeJS.Signals): void {
  finishAll();
  process.kill(process.pid, signal);
}
