/**
 * Engine dl4j. The layers and their passes are Deeplearning4j's. Convolutions and LSTMs keep their forward pass for the
 * backward one, and a large batch runs in chunks of rows of like length.
 *
 * <p>It avoids these defects of DL4J 1.0.0-M2.1, each guarded by the tests named:
 *
 * <ul>
 *   <li>An LSTM's backward pass starts from zero, not from the carried state. The forward pass is reused
 *       (TrajectoryContract, GradientContract).
 *   <li>{@code fit} and the backward pass clear that state. We call the passes and keep it (StreamContract).
 *   <li>Nothing clips the global norm. We apply the update (UpdateContract).
 *   <li>{@code Bidirectional} ignores masks. Two LSTMs and a reversal stand in (MaskingContract, Dl4jExporterTest).
 *   <li>Dropout on {@code RnnOutputLayer} is wrong. A layer before it drops (GradientContract).
 *   <li>{@code dropOut(x)} takes the probability to keep. The masks are ours (DropoutContract).
 *   <li>Seed 0 does not repeat. Nothing is drawn from ND4J's generator (FootprintTest).
 *   <li>Cross-entropy is capped at 23.03. The loss is taken from the logits (OutputsContract).
 *   <li>The embedding's gradient is dense. The layer is lent one chunk's words (FootprintTest).
 *   <li>SameDiff's gradients are wrong for a single token, and it prints as it differentiates. Rows are padded to two,
 *       and those lines dropped (MaskingContract).
 *   <li>Some layers need their data format stated. Each states it (TrajectoryContract, Dl4jExporterTest).
 *   <li>{@code Convolution1DLayer} reads its weights in another order than it declares. We train in 2-D, and transpose
 *       on export (Dl4jExporterTest).
 * </ul>
 */
package org.smallbatch.engine.dl4j;
