import '../platform/host.ts';
import '../../bench/virtual-worker.ts';
