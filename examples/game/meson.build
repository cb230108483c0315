cellar = executable(
  'cellar',
  files('main.cpp', 'session.cpp', 'world.cpp', is_windows ? 'keyboard_windows.cpp' : 'keyboard_posix.cpp'),
  cpp_args: '-DGAME_DATA="@0@"'.format(libzip.found() ? 'data.zip' : 'data'),
  dependencies: cairn_dep,
  override_options: language,
)
programs += cellar

# The rest runs the command.
if not meson.can_run_host_binaries()
  subdir_done()
endif

game_sources = meson.project_source_root() / 'data/game'
if libzip.found()
  game_data = custom_target(
    output: 'data.zip',
    depfile: 'data.d',
    command: [cairn_command, 'build', game_sources, '@OUTPUT@', '--depfile', '@DEPFILE@'],
    build_by_default: true,
  )
else
  game_data = custom_target(
    output: 'data',
    command: [cairn_command, 'convert', game_sources, '@OUTPUT@', '--to', 'binary'],
    build_always_stale: true,
    build_by_default: true,
  )
endif
game_defaults = import('fs').copyfile('../../data/defaults.xml')
programs += [game_data, game_defaults]
alias_target('demo_programs', cairn_command, cellar, game_data, game_defaults)

if not get_option('examples')
  subdir_done()
endif

# The build fails if the structs would break data of the committed schemas, or if a designer's file has a mistake.
write_schemas = executable('write_schemas', 'write_schemas.cpp', dependencies: cairn_dep, override_options: language)
schemas = custom_target('schemas', output: ['items.xml', 'map.xml', 'state.xml'], command: [write_schemas, '@OUTDIR@'])
guards = {
  'items': [schemas[0], files('../../data/game/items.xml', '../../data/addons/gilded/items.xml')],
  'map': [schemas[1], files('../../data/game/maps/cellar.xml')],
  'state': [schemas[2], []],
}
foreach name, guard : guards
  committed = files('../../data/schemas' / name + '.xml')
  checks = {'compared': ['schema', 'compare', committed, guard[0]]}
  if guard[1].length() != 0
    checks += {'checked': ['check', '--schema', guard[0], guard[1]]}
  endif
  foreach done, arguments : checks
    # It writes no file, so it runs in every build.
    programs += custom_target(output: name + '.' + done, command: [cairn_command, arguments], build_always_stale: true, build_by_default: true)
  endforeach
  test('the committed schema of ' + name, cairn_command, args: ['diff', committed, guard[0]], suite: 'examples')
endforeach
