// Mocha's build for browsers, which leaves its class in a global.
import 'mocha/mocha.js';

export default Reflect.get(globalThis, 'Mocha') as unknown;
