import { expect } from 'chai';
import { timelineFrame } from './timeline-frame.ts';

describe("the timeline's legend", () => {
  it('has one key for each way in which the signals of a lab are on', () => {
    const { markup } = timelineFrame([
      { kind: 'output', active: 'high', label: 'lamp output' },
      { kind: 'output', active: 'high', label: 'horn output' },
      { kind: 'output', active: 'low', label: 'relay output' },
      { kind: 'button', active: 'high', label: 'door button' },
      { kind: 'analog', active: 'high', label: 'knob input' },
    ]);
    const keys = [...markup.matchAll(/key (raised|dipped)"><\/i>\s*([^<]+)/g)];
    expect(keys.map(([, shape, text]) => `${shape}: ${text}`)).to.eql([
      'raised: output on (HIGH)',
      'dipped: output on (LOW)',
      'raised: button pressed (HIGH)',
    ]);
  });
});
