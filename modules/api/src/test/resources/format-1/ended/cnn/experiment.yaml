settings:
  train_file: /tmp/f1/data/labelled.train.tsv
  dev_file: /tmp/f1/data/labelled.dev.tsv
  test_file: /tmp/f1/data/labelled.test.tsv
  filters: 4
  tokenizer: whitespace
  embedding_size: 6
  batch_size: 2
  momentum: 0.5
  dropout: 0.2
  weight_decay: 0.001
  clip_norm: 2
  steps: 20000
repeats: 1
