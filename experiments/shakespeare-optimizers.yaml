title: SGD and AdamW by batch size, for a Transformer on Shakespeare
settings:
  dataset: shakespeare
  model: transformer
  layers: 2
  embedding_size: 64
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
    tune: {learning_rate: [0.01, 0.03, 0.1, 0.3, 1, 3]}
  AdamW, fixed beta2:
    settings: {weight_decay: 0.1, beta2: 0.95}
    tune: {learning_rate: [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1]}
  # This half-life is that of beta2 = 0.95 at batch size 64.
  AdamW, fixed half-life:
    settings: {weight_decay: 0.1, beta2_half_life: 27675}
    tune: {learning_rate: [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1]}
