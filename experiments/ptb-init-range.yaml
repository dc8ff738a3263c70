title: Batch size and the initial range on PTB
settings:
  dataset: ptb
  learning_rate: 5
  epochs: 100
  patience: 3
  # From the smallest range, batch size 1 takes about 20,000 steps to start learning.
  min_steps: 30000
sweep:
  batch_size: [1, 5, 10, 20, 30, 40, 50]
  init_range: [0.0316..0.1, 0.01..0.0316, 0.00316..0.01, 0.001..0.00316, 0.000316..0.001]
repeats: 2
published: published/table2.csv
