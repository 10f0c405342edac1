# rl_games, and the Hydra that composes IsaacGymEnvs configs for it.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.10.12
  - numpy=1.23.5
  - pytorch-cpu=2.4.1
  - pip
  - pip:
      - rl-games==1.6.5
      - gymnasium==0.29.1
      - hydra-core==1.3.2
      - numpy==1.23.5
