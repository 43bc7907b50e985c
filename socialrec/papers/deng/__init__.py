"""The experiments of Deng et al. Start at ``study.Study``, which holds the settings of each."""
