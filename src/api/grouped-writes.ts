let endOfTurn: Promise<void> | undefined;

/**
 * An `onSend` hook that holds an answer until the event loop has read what else has arrived. A write to a socket wakes
 * its reader and empties the processor's caches, so small answers cost far less in a row than between requests.
 * Only for routes that return their answer: Fastify takes a reply that is held for one that was not sent.
 */
export function groupWrites(): Promise<void> {
  return (endOfTurn ??= new Promise((resolve) => {
    setImmediate(() => {
      endOfTurn = undefined;
      resolve();
    });
  }));
}
