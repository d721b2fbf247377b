import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { InputError } from './errors.ts';
import { readYamlFile } from './yaml-file.ts';

const KIND = { name: 'a profile', example: 'a: b', largestKb: 1, schema: 'core' } as const;
const read = (text: string) =>
  readYamlFile(join(scratch({ 'a.yaml': text.replaceAll('~', '\u00a0') }), 'a.yaml'), KIND).fields;

describe('readYamlFile', () => {
  it('reads lines that end in CR alone, and names a Markdown fence', () => {
    expect(read('a: 1\rb: 2\r')).to.eql({ a: 1, b: 2 });
    expect(() => read('```yaml\na: 1\n```\n')).to.throw(InputError, 'delete the ``` lines');
  });
});

describe('a no-break space in YAML', () => {
  for (const line of [
    '~~timeout: 3 s',
    '  timeout:~3 s',
    '  timeout~: 3 s',
    '  -~a',
    '  timeout: 3 s~',
  ]) {
    it(`is named, with its line, in "${line}"`, () => {
      expect(() => read(`# a\ntiming:\n${line}\n`)).to.throw(
        InputError,
        /a\.yaml:3: .*no-break space/,
      );
    });
  }

  it('is left alone where it is only text', () => {
    const fields = read('title: Simon~!\nname: a~b # ~\nline: "~"\n');
    expect(Object.values(fields).join().replaceAll('\u00a0', '~')).to.equal('Simon~!,a~b,~');
  });
});
