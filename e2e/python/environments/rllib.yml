# PyTorch comes from conda-forge, which has a build without CUDA.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pytorch-cpu=2.4.1
  - numpy=1.26.4
  - setuptools<70
  - pip
  - pip:
      - ray[rllib]==2.61.0
      - numpy==1.26.4
      - pandas==3.0.6
      - pyarrow==25.0.1
