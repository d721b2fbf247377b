// Module hooks that let an instructor's spec, in a folder with no packages, import the rig and chai.
import type { InitializeHook, ResolveHook } from 'node:module';

let urls = new Map<string, string>();

export const initialize: InitializeHook<Record<string, string>> = (data) => {
  urls = new Map(Object.entries(data));
};

export const resolve: ResolveHook = (specifier, context, next) =>
  next(urls.get(specifier) ?? specifier, context);
