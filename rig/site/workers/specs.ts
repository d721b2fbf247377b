// The worker that runs a lab's own specs, from the module that lab-bundle.ts makes of them.
import '../platform/host.ts';
import * as chai from 'chai';
import Mocha from 'mocha';
import * as rig from '../../index.ts';
import { loose, strict } from '../../spec/counted-assert.ts';
import { serveJobs } from '../../spec/own-jobs.ts';
import { bundled } from '../../spec/spec-place.ts';

interface LabModule {
  specs: (() => Promise<unknown>)[];
  places: string[];
}

Object.assign(globalThis, {
  lentToSpecs: { 'simon-rig': rig, chai, mocha: Mocha, assert: loose, 'assert/strict': strict },
});

serveJobs({
  async importSpec(file, query) {
    const lab: LabModule = await import(new URL(`lab.js?${query}`, import.meta.url).href);
    bundled.places = lab.places;
    // A spec's folder is its number in the profile.
    const importIt = lab.specs[Number(file.split('/').at(-2)) - 1];
    if (!importIt) throw new Error('the page does not have it. Reload the page');
    return importIt();
  },
});
