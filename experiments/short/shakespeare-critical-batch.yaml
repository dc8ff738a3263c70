title: The critical batch size of a Transformer on Shakespeare
settings:
  dataset: shakespeare
  model: transformer
  layers: 2
  embedding_size: 48
  heads: 3
  bptt: 32
  stop_at_dev: 9
  eval_every: 25
  steps: 1600
sweep:
  batch_size: [4, 16, 64]
tune:
  learning_rate: [0.002, 0.004, 0.008]
repeats: 3
