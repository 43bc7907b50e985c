# conda env create -f environment.yml && conda activate socialrec && make book ENV=active
name: socialrec
channels:
  - conda-forge
dependencies:
  - python=3.11
  - make
  - pip
  - pip:
      - -e .[book,cluster,dev]
