// A thread of the class commands' pool.
import { perform, type TaskReply, type Task } from '../grade/worker.ts';
import { withLab } from './labs.ts';

export default (task: Task): Promise<TaskReply> =>
  perform({ ...task, profile: withLab({ ...task.profile, showMark: true }) });
