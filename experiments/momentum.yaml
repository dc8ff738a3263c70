# Momentum m lengthens the mean step by 1 / (1 - m). The last variant takes that back, and so shows what else it does.
title: Batch size and momentum on Subj
settings:
  dataset: subj
  embeddings: glove-100d
  learning_rate: 0.01
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 35]
repeats: 3
variants:
  no momentum: {}
  momentum 0.5: {settings: {momentum: 0.5}}
  momentum 0.9: {settings: {momentum: 0.9}}
  momentum 0.9 at a tenth of the rate: {settings: {momentum: 0.9, learning_rate: 0.001}}
