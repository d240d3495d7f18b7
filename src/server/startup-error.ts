/** Why the server cannot start, in words for whoever runs it. Shown without a stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
