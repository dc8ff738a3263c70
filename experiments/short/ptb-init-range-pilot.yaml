# Chooses the rates of ptb-init-range.yaml, on dev, at its middle range.
title: Rates for a small LSTM, on a tenth of PTB
settings:
  dataset: ptb
  train_fraction: 0.1
  min_count: 50
  layers: 1
  embedding_size: 64
  hidden_size: 64
  lr_schedule: linear
  epochs: 12
  init_range: 0.00316..0.01
sweep:
  batch_size: [1, 20]
tune:
  learning_rate: auto
