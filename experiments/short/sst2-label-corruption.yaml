# Read the last test score beside the best: only the last weights have fitted the wrong labels.
title: Batch size and label corruption on SST-2
settings:
  dataset: sst2
  embeddings: glove-100d
  learning_rate: 0.01
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 35]
  label_corruption: [0, 0.1, 0.2, 0.3, 0.4, 0.5]
repeats: 5
