# The rates are half of those that ptb-tied-pilot.yaml chose, since so short a pilot favours high ones.
# That gives batch size 20 the rate that is published for this network.
title: A tied LSTM on PTB
settings:
  dataset: ptb
  tie_weights: true
  dropout: 0.2
  lr_schedule: linear
  epochs: 15
sweep:
  batch_size: [1, 20]
  learning_rate: [10, 20]
exclude: [{batch_size: 1, learning_rate: 20}, {batch_size: 20, learning_rate: 10}]
