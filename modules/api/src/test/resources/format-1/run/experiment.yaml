settings:
  dataset: demo
  embedding_size: 4
  filters: 4
  epochs: 4
  momentum: 0.5
  diagnostics: true
  keep_checkpoints: true
sweep:
  batch_size: [1, 8]
  learning_rate: [0.05, 1000000]
repeats: 2
