settings:
  model: bilstm
  train_file: data/tagged.train.conll
  dev_file: data/tagged.dev.conll
  test_file: data/tagged.test.conll
  format: conll
  engine: simd
  seed: 3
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
  min_count: 1
  unknown_rate: 0
  label_corruption: 0
  sampling: random
  hidden_size: 9
  learning_rate: 0.2
  epochs: 2
variants:
  plain 1: {settings: {embedding_size: 10, batch_size: 1}}
  plain 13: {settings: {embedding_size: 10, batch_size: 13, sampling: shuffle, lr_scaling: sqrt}}
  plain full: {settings: {embedding_size: 10, batch_size: full, epochs: 3}}
  clipped 1: {settings: {embedding_size: 10, batch_size: 1, clip_norm: 2, dropout: 0.3, unknown_rate: 0.25}}
  clipped 13: {settings: {embedding_size: 10, batch_size: 13, clip_norm: 1, init_range: 0.3, diagnostics: true}}
  momentum 1: {settings: {embedding_size: 10, batch_size: 1, momentum: 0.5, label_corruption: 0.2, eval_every: 20, lr_decay: 0.5, select: best}}
  decayed 4: {settings: {embeddings: data/words.vec, batch_size: 4, weight_decay: 0.01}}
  frozen 1: {settings: {embeddings: data/words.vec, batch_size: 1, freeze_embeddings: true}}
  everything 5: {settings: {embedding_size: 10, batch_size: 5, momentum: 0.9, weight_decay: 0.01, clip_norm: 1, dropout: 0.2, init_range: 0.1..0.4}}
  sparse 1: {settings: {embedding_size: 10, hidden_size: 11, batch_size: 1, dropout: 0.5}}
  sparse 13: {settings: {embedding_size: 10, hidden_size: 11, batch_size: 13, dropout: 0.5}}
