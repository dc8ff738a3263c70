title: Batch size and dropout on PTB
settings:
  dataset: ptb
  learning_rate: 5
  epochs: 100
  patience: 3
  # The paper's largest range. From its smallest, our network starts on a long plateau: see ptb-init-range.yaml.
  init_range: 0.0316..0.1
sweep:
  batch_size: [1, 5, 10, 20, 30, 40, 50]
  dropout: [0, 0.5]
repeats: 10
published: published/table1.csv
