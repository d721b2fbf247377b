import { expect } from 'chai';
import { Source } from './source.ts';

const TEXT = `#define WAIT_MS 400 // not 500
#define HELLO "go // on"
/* 500
   pinMode */ const char quote = '"'; int wait = 1500UL;
const char *raw = R"(a " 500
pinMode)";
void setup() { pinMode(2, OUTPUT); Serial1.println("PLAY 500"); }`;

describe("a sketch's source", () => {
  let code;
  const numbersOf = (lines) => lines.map(({ line }) => line);
  before(async () => (code = await Source.of([{ type: 'source', files: { 'a.ino': TEXT } }])));

  it('has no code in a comment or a string', () => {
    expect(numbersOf(code.matching(/pinMode/))).to.deep.equal([7]);
    expect(code.numbers([500])).to.deep.equal([]);
  });

  it('has its numbers, in a macro too', () => {
    expect(numbersOf(code.numbers([400, 1500]))).to.deep.equal([1, 4]);
  });

  it('has the strings that make up a line', () => {
    expect(numbersOf(code.printing('PLAY 500'))).to.deep.equal([7]);
    expect(numbersOf(code.printing('go // on'))).to.deep.equal([2]);
  });
});
