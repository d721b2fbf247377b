// zod tries `new Function` as it makes a schema, and Firefox reports that against the page's policy.
import { z } from 'zod';

z.config({ jitless: true });
