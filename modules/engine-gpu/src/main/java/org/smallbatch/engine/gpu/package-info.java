/**
 * Engine gpu. One work-group of 256 threads is one trial, whose weights, optimizer state and data stay on the card.
 * Groups never meet, so trials of different networks, batch sizes and rules share a launch.
 *
 * <p>The host records a {@code Tape} of instructions for each trial, on all cores, while the launch before runs. One
 * kernel, run.cl, follows it. A launch may end after any round of an instruction, even inside a step, and where it ends
 * never changes a result. Every sum has a fixed order: there are no atomics, and nothing relies on threads running in
 * step. Trials share eight buffers, since a kernel reaches only its arguments and a driver limits each buffer's size.
 *
 * <p>At batch size 1 a step uses each weight some 15 to 35 times, and the weights of a hundred trials overflow any cache.
 * So each kernel moves a weight as seldom as it can; its file says how. Attention keeps the shares of one block at a time,
 * and works them out again on the way back.
 *
 * <p>Both hosts run the same source. OpenCL's driver builds it when a run starts. CUDA's takes run.ptx, which make-ptx
 * makes; PtxTest fails if the source has changed since.
 *
 * <p>Oclgrind sees whole buffers, so an overrun from one of a trial's arrays into the next shows only in the tests that
 * compare results.
 */
package org.smallbatch.engine.gpu;
