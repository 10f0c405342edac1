channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pip:
      - minari[arrow,hdf5]==0.6.0
      - gymnasium==1.4.0
      - h5py==3.16.0
      - numpy==2.4.6
      - pandas==3.0.6
      - pillow==13.0.0
      - pyarrow==27.0.0
