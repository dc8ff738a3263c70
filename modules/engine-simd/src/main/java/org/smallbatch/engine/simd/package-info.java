/**
 * Engine simd. A step allocates nothing, and these choices make it fast:
 *
 * <ul>
 *   <li>The update is part of the gradient's product wherever the rule allows it ({@code Route}).
 *   <li>Every dense product runs on one register {@code Tile}, over weights that lie in bands ({@code Matrix}).
 *   <li>Nothing is spent on what a high dropout zeroes ({@code Inputs}).
 *   <li>The CNN scores each distinct word once, and its backward pass is sparse ({@code Convolution}).
 *   <li>Nothing is spent on padding ({@code Packing}), and evaluation takes full chunks at any batch size.
 *   <li>An embedding's rows move only when they must ({@code IdleRows}).
 *   <li>On several cores, each keeps its own part of every large matrix ({@code Cut}).
 * </ul>
 *
 * <p>{@code Lanes} has the rules that make interpreted and compiled code give the same bits. The tests run at 128 bits,
 * at 512 bits (emulated where the processor lacks them) and at the processor's own width. The estimate of a trial's memory
 * comes from the code that allocates it ({@code Arena}).
 */
package org.smallbatch.engine.simd;
