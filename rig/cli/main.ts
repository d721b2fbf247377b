#!/usr/bin/env node
import { onNewNode } from '../common/new-node.js';

onNewNode(() => import('./dispatch.ts'));
