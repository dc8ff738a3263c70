settings:
  model: lstm
  train_file: data/running.train.txt
  dev_file: data/running.dev.txt
  test_file: data/running.test.txt
  format: text
  engine: simd
  seed: 3
  tokenizer: whitespace
  train_fraction: 1
  embeddings: none
  freeze_embeddings: false
  init_range: none
  dropout: 0
  lr_scaling: none
  momentum: 0
  weight_decay: 0
  clip_norm: none
  lr_decay: 1
  min_steps: 0
  select: last
  keep_models: all
  min_count: 2
  hidden_size: 9
  layers: 2
  bptt: 7
  learning_rate: 1
  epochs: 1
variants:
  plain 1: {settings: {embedding_size: 10, batch_size: 1}}
  plain 9: {settings: {embedding_size: 10, batch_size: 9, epochs: 2}}
  plain 130: {settings: {embedding_size: 10, batch_size: 130, bptt: 4}}
  clipped 1: {settings: {embedding_size: 10, batch_size: 1, clip_norm: 0.4, dropout: 0.3}}
  clipped 20: {settings: {embedding_size: 10, batch_size: 20, clip_norm: 0.15, init_range: 0.3, diagnostics: true}}
  momentum 1: {settings: {embedding_size: 10, batch_size: 1, momentum: 0.5, eval_every: 20, lr_decay: 0.5, select: best}}
  decayed 4: {settings: {embeddings: data/words.vec, batch_size: 4, weight_decay: 0.01}}
  frozen 2: {settings: {embeddings: data/words.vec, batch_size: 2, freeze_embeddings: true}}
  everything 5: {settings: {embedding_size: 10, batch_size: 5, momentum: 0.9, weight_decay: 0.01, clip_norm: 0.25, dropout: 0.2, init_range: 0.1..0.4}}
  sparse 1: {settings: {embedding_size: 10, hidden_size: 11, batch_size: 1, clip_norm: 0.4, dropout: 0.5}}
