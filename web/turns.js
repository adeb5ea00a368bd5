// Runs the program's background jobs in turn, each on a stack of its own. src/base/turns.rs is the
// other half. Binaryen's Asyncify has rewritten the module so that a job can pause and resume.

/** Each job's memory: a quarter for what Asyncify saves as it pauses, and the rest for its stack. */
const STACK_BYTES = 2 << 20;
const TURN_MILLISECONDS = 4;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} __stack_pointer
 * @property {(width: number, height: number) => void} frame
 * @property {(job: number) => void} run_job
 * @property {(bytes: number) => number} new_stack
 * @property {(saved: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(saved: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/** @typedef {{ address: number, stack?: number, pausedAt?: number, isWaiting?: boolean }} Job */

/** @param {() => Exports} program */
export function scheduler(program) {
  /** @type {Job[]} */
  const queue = [];
  /** @type {number[]} */
  const spareStacks = [];
  /** @type {Job | undefined} */
  let current;
  let [turnEnds, lastAsked, stride] = [0, 0, 1];

  /** @param {Job} job */
  function giveTurn(job) {
    const wasm = program();
    const home = wasm.__stack_pointer.value;
    job.stack ??= spareStacks.pop() ?? wasm.new_stack(STACK_BYTES) >>> 0;
    [current, turnEnds, stride] = [job, performance.now() + TURN_MILLISECONDS, 1];
    wasm.__stack_pointer.value = job.pausedAt ?? job.stack + STACK_BYTES;
    if (job.pausedAt !== undefined) wasm.asyncify_start_rewind(job.stack);
    wasm.run_job(job.address);
    if (job.pausedAt === undefined) {
      spareStacks.push(job.stack);
    } else {
      wasm.asyncify_stop_unwind();
      queue.push(job);
    }
    wasm.__stack_pointer.value = home;
    current = undefined;
  }

  /** Gives each job one turn, and returns whether any has more to do. */
  function round() {
    queue.splice(0).forEach(giveTurn);
    return queue.some((job) => !job.isWaiting);
  }

  const imports = {
    now: () => performance.timeOrigin + performance.now(),
    /** @param {number} address */
    enrol: (address) => queue.push({ address }),
    allowance() {
      const now = performance.now();
      // Checks that come quickly are let through in batches. Those stay small, as the job may turn
      // to slower work in the middle of one.
      stride = now - lastAsked < 0.3 ? Math.min(2 * stride, 16) : 1;
      lastAsked = now;
      return current && now > turnEnds ? 0 : stride;
    },
    /** @param {number} isWaiting */
    pause(isWaiting) {
      const wasm = program();
      if (current?.stack === undefined) {
        round();
      } else if (current.pausedAt === undefined) {
        current.pausedAt = wasm.__stack_pointer.value;
        current.isWaiting = isWaiting !== 0;
        const room = [current.stack + 8, current.stack + STACK_BYTES / 4];
        new Uint32Array(wasm.memory.buffer, current.stack, 2).set(room);
        wasm.asyncify_start_unwind(current.stack);
      } else {
        // The job has been wound forward to the very call at which it paused.
        current.pausedAt = undefined;
        wasm.asyncify_stop_rewind();
      }
    },
  };
  return { imports, round };
}
