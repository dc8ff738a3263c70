# Chooses each batch size's rate for ptb-tied.yaml, on dev.
title: Rates for a tied LSTM, on a tenth of PTB
settings:
  dataset: ptb
  tie_weights: true
  dropout: 0.2
  lr_schedule: linear
  train_fraction: 0.1
  epochs: 3
  keep_models: none
sweep:
  batch_size: [1, 20]
tune:
  learning_rate: auto
