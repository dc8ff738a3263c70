# One layer leaves its opening plateau early, from any of these ranges. ptb-init-range-pilot.yaml chose the rates.
title: The initial range of a small LSTM, on a tenth of PTB
settings:
  dataset: ptb
  train_fraction: 0.1
  min_count: 50
  layers: 1
  embedding_size: 64
  hidden_size: 64
  lr_schedule: linear
  epochs: 12
sweep:
  batch_size: [1, 20]
  init_range: [0.0316..0.1, 0.00316..0.01, 0.000316..0.001]
  learning_rate: [5, 40]
exclude: [{batch_size: 1, learning_rate: 40}, {batch_size: 20, learning_rate: 5}]
repeats: 3
