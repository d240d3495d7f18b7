declare module 'fs-native-extensions' {
  /** False if another open file holds the lock. The system frees it when the process ends. */
  export function tryLock(descriptor: number): boolean;
}
