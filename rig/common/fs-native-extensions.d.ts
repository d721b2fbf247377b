// Pinned in package.json: from 1.6 on, the addon crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** False where another open file holds the lock. Closing the file releases it. */
  export function tryLock(descriptor: number, options?: { shared?: boolean }): boolean;
}
