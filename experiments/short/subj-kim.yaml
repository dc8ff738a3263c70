# Kim (2014) also caps the norm of the output weights, and has 300d vectors.
title: Subj by Kim's recipe
settings:
  dataset: subj
  embeddings: glove-100d
  optimizer: adadelta
  learning_rate: 1
  dropout: 0.5
  patience: 5
  epochs: 200
sweep:
  batch_size: [1, 35]
repeats: 10
