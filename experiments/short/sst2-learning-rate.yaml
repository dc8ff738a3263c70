title: Batch size and the learning rate on SST-2
settings:
  dataset: sst2
  embeddings: glove-100d
  stop_at_train_loss: 0.05
  epochs: 200
sweep:
  batch_size: [1, 5, 35]
  learning_rate: [0.003, 0.01, 0.03]
repeats: 5
