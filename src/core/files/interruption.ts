import { constants } from 'node:os';

/** Ctrl+C, a request to stop, and a terminal that is closed. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** If the process is told to stop during `work`, runs `undo` and then exits. It is heard whenever `work` waits. */
export async function undoingIfInterrupted<Result>(undo: () => void, work: () => Promise<Result>): Promise<Result> {
  const stop = (signal: (typeof SIGNALS)[number]): void => {
    undo();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
