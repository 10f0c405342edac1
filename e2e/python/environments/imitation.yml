# PyTorch comes from conda-forge, which has a build without CUDA.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.10.12
  - pytorch-cpu=2.4.1
  - numpy=1.26.4
  - setuptools<70
  - pip
  - pip:
      - imitation==1.0.1
      - numpy==1.26.4
      - datasets==5.0.1
      - pyarrow==25.0.1
      - stable-baselines3==2.2.1
