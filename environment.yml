# Depuis ce dossier : conda env create -f environment.yml, puis conda activate cellsim, puis cellsim
name: cellsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # Binder ne lit qu'une version fixée par =
  - anywidget
  - charset-normalizer
  - filelock
  - ipykernel
  - ipywidgets
  - jinja2
  - jupyterlab
  - latex2mathml
  - matplotlib-base
  - mistune
  - nbclient
  - nbconvert-core
  - numpy
  - openpyxl
  - pillow
  - psutil
  - pip
  - pip:
      - jupyterlab-language-pack-fr-FR
      - -e .
