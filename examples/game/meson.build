game_data = custom_target(
  'game data',
  output: 'data',
  depend_files: files('../../data/game/items.xml', '../../data/game/maps/cellar.xml'),
  command: [cairn_command, 'convert', meson.project_source_root() / 'data/game', '@OUTPUT@', '--to', 'binary'],
  build_by_default: true,
)
game_defaults = import('fs').copyfile('../../data/defaults.xml')

cellar = executable(
  'cellar',
  files('main.cpp', 'session.cpp', 'world.cpp', is_windows ? 'keyboard_windows.cpp' : 'keyboard_posix.cpp'),
  dependencies: cairn_dep,
  override_options: language,
)
programs += [cellar, game_data, game_defaults]
