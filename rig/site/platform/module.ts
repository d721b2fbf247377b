/** A package's file is fetched by its name: see packed.ts. */
export const createRequire = (): { resolve(path: string): string } => ({ resolve: (path) => path });
