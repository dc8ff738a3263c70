title: Label corruption on SST-2, with each rate searched
settings:
  dataset: sst2
  embeddings: glove-100d
  patience: 5
  epochs: 200
sweep:
  batch_size: [1, 35]
  label_corruption: [0, 0.2, 0.4]
tune:
  learning_rate: auto
repeats: 5
