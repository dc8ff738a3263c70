title: Subj, with each rate searched
settings:
  dataset: subj
  embeddings: glove-100d
  patience: 5
  epochs: 200
sweep:
  batch_size: [1, 35]
tune:
  learning_rate: auto
repeats: 5
