title: SGD and AdamW by batch size, for a Transformer on Shakespeare
settings:
  dataset: shakespeare
  model: transformer
  layers: 2
  embedding_size: 48
  heads: 3
  bptt: 32
  lr_schedule: cosine
  warmup: 0.05
  select: last
  epochs: 1
sweep:
  batch_size: [1, 8, 64]
repeats: 3
# The rates are listed, not searched, so that the report shows what a wrong one costs.
variants:
  SGD:
    settings: {optimizer: sgd}
    tune: {learning_rate: [0.016, 0.064, 0.256, 1.024, 4.096]}
  AdamW with a fixed beta2:
    settings: {weight_decay: 0.1, beta2: 0.95}
    tune: {learning_rate: [0.00025, 0.001, 0.004, 0.016, 0.064]}
  # This half-life is that of beta2 = 0.95 at batch size 64.
  AdamW with a fixed half-life:
    settings: {weight_decay: 0.1, beta2_half_life: 27675}
    tune: {learning_rate: [0.00025, 0.001, 0.004, 0.016, 0.064]}
exclude: [{variant: AdamW with a fixed half-life, batch_size: 64}]
