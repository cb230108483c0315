project('game', 'cpp', default_options: ['cpp_std=c++20'])

executable('game', 'game.cpp', dependencies: dependency('cairn'))
