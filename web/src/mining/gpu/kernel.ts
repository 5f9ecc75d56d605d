// Runs the shader over a range of tries.

import {
  counterOf,
  GROUP_SIZE,
  JOB_WORDS,
  jobWords,
  MAX_HITS,
  PAGE_SIZE,
  ROW_SIZE,
  shader,
} from "./shader";

const HITS_BYTES = 4 * (1 + MAX_HITS);

export class Kernel {
  readonly #device: GPUDevice;
  readonly #pipeline: GPUComputePipeline;
  readonly #job: GPUBuffer;
  readonly #hits: GPUBuffer;
  readonly #bindings: GPUBindGroup;
  /** The queue keeps scans in order, so only the buffer that each is read from must be its own. */
  readonly #spareReadouts: GPUBuffer[] = [];

  private constructor(device: GPUDevice, pipeline: GPUComputePipeline) {
    const { COPY_DST, COPY_SRC, STORAGE, UNIFORM } = GPUBufferUsage;
    this.#device = device;
    this.#pipeline = pipeline;
    this.#job = device.createBuffer({ size: 4 * JOB_WORDS, usage: UNIFORM | COPY_DST });
    this.#hits = device.createBuffer({ size: HITS_BYTES, usage: STORAGE | COPY_SRC | COPY_DST });
    this.#bindings = device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [this.#job, this.#hits].map((buffer, binding) => ({
        binding,
        resource: { buffer },
      })),
    });
  }

  static async on(device: GPUDevice): Promise<Kernel> {
    const compute = { module: device.createShaderModule({ code: shader() }), entryPoint: "sieve" };
    return new Kernel(device, await device.createComputePipelineAsync({ layout: "auto", compute }));
  }

  /**
   * The counters, of `count` tries from `first`, whose hashes begin within the window, in no order.
   * If there are more than `MAX_HITS`, some are left out. Scans may overlap in time.
   */
  async scan(job: Uint8Array, first: number, count: number): Promise<bigint[]> {
    const fitting = PAGE_SIZE - (first % PAGE_SIZE);
    if (count <= fitting) return this.#dispatch(job, first, count);
    const before = this.#dispatch(job, first, fitting);
    return (await Promise.all([before, this.scan(job, first + fitting, count - fitting)])).flat();
  }

  async #dispatch(job: Uint8Array, first: number, count: number): Promise<bigint[]> {
    const device = this.#device;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const readout = this.#spareReadouts.pop() ?? device.createBuffer({ size: HITS_BYTES, usage });

    const commands = device.createCommandEncoder();
    commands.clearBuffer(this.#hits);
    const pass = commands.beginComputePass();
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bindings);
    const groups = Math.ceil(Math.min(count, ROW_SIZE) / GROUP_SIZE);
    pass.dispatchWorkgroups(groups, Math.ceil(count / ROW_SIZE));
    pass.end();
    commands.copyBufferToBuffer(this.#hits, 0, readout, 0, HITS_BYTES);
    device.queue.writeBuffer(this.#job, 0, jobWords(job, first, count));
    device.queue.submit([commands.finish()]);

    await readout.mapAsync(GPUMapMode.READ);
    const [found = 0, ...offsets] = new Uint32Array(readout.getMappedRange());
    readout.unmap();
    this.#spareReadouts.push(readout);
    return offsets.slice(0, found).map((offset) => counterOf(first + offset));
  }
}
