title: The critical batch size of a Transformer on Shakespeare
settings:
  dataset: shakespeare
  model: transformer
  layers: 2
  embedding_size: 48
  heads: 3
  bptt: 32
  stop_at_dev: 9
  eval_every: 20
  epochs: 4
sweep:
  batch_size: [1, 4, 16, 64]
repeats: 3
