title: A tenth of SST-2, with each rate searched
settings:
  dataset: sst2
  embeddings: glove-100d
  train_fraction: 0.1
  patience: 15
  epochs: 400
sweep:
  batch_size: [1, 35]
tune:
  learning_rate: auto
repeats: 10
