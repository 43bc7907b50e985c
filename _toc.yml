format: jb-book
root: book/index
parts:
  - caption: Start here
    chapters:
      - file: notebooks/00_introduction
  - caption: Data
    numbered: 1
    chapters:
      - file: notebooks/01_statistics
      - file: notebooks/02_friends
      - file: notebooks/03_protocol
  - caption: Algorithms
    numbered: 1
    chapters:
      - file: notebooks/04_diffusion
      - file: notebooks/05_social_diffusion
      - file: notebooks/06_social_baselines
      - file: notebooks/07_sblo
  - caption: Lee et al.
    numbered: 1
    chapters:
      - file: notebooks/08_lee_users
      - file: notebooks/09_lee_cold_start
      - file: notebooks/10_lee_sensitivity
      - file: notebooks/11_lee_randomization
  - caption: Deng et al.
    numbered: 1
    chapters:
      - file: notebooks/12_deng_accuracy
      - file: notebooks/13_deng_ties
      - file: notebooks/14_deng_small_degree
      - file: notebooks/15_deng_new_users
  - caption: Verdict and beyond
    numbered: 1
    chapters:
      - file: notebooks/16_scorecard
      - file: notebooks/17_fair_comparison
      - file: notebooks/18_stronger_model
      - file: notebooks/19_your_data
      - file: notebooks/20_your_idea
      - file: notebooks/21_time
      - file: notebooks/22_ranker
  - caption: Manual
    chapters:
      - file: book/api
      - file: book/command-line
      - file: book/data
      - file: book/performance
      - file: book/contributing
      - file: book/glossary
      - file: book/bibliography
