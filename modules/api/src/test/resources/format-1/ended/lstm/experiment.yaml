settings:
  train_file: /tmp/f1/data/running.train.txt
  dev_file: /tmp/f1/data/running.dev.txt
  test_file: /tmp/f1/data/running.test.txt
  hidden_size: 4
  bptt: 5
  learning_rate: 0.5
  lr_decay: 0.9
  tokenizer: whitespace
  embedding_size: 6
  batch_size: 2
  momentum: 0.5
  dropout: 0.2
  weight_decay: 0.001
  clip_norm: 2
  steps: 20000
repeats: 1
