// Lets Node, and the threads and processes that it starts, run the checkout's TypeScript.
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
