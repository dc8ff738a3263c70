title: Batch size and the amount of data on SST-2
settings:
  dataset: sst2
  embeddings: glove-100d
  learning_rate: 0.01
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 35]
  train_fraction: [0.1, 0.3, 0.6, 1]
repeats: 5
